// Which links lead from a page of the site to anything that is not one?
MATCH (site:Site {home: $site})-[:CONTAINS]->(page:Page)-[:LINKS_TO]->(other:Page)
WHERE NOT EXISTS { MATCH (site)-[:CONTAINS]->(other) }
RETURN page.url AS source, other.url AS target
ORDER BY source, target
