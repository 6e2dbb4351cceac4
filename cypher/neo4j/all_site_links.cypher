// Which sites link to which, and how often?
MATCH (site:Site:Sitewalk)-[refers:REFERS_TO]->(other:Sitewalk)
RETURN site.home AS source, other.home AS target, refers.links AS links,
       coalesce(refers.body_links, 0) AS body_links
ORDER BY source, target
