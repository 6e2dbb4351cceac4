// Which sites are stored, what are they about, and which link to which?
MATCH (site:Site:Sitewalk)
OPTIONAL MATCH (site)-[refers:REFERS_TO]->(other:Site:Sitewalk)
RETURN site, site.topic AS topic, refers, other
ORDER BY site.home, other.home
