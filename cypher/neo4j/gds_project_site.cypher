// Give Graph Data Science a site's pages and the links between them.
MATCH (site:Sitewalk {home: $site})-[:CONTAINS]->(page:Sitewalk)
OPTIONAL MATCH (page)-[:LINKS_TO]->(target:Sitewalk) WHERE (site)-[:CONTAINS]->(target)
RETURN gds.graph.project($name, page, target)
