// What does each page of the site link to?
MATCH (:Site {home: $site})-[:CONTAINS]->(page:Page)
OPTIONAL MATCH (page)-[:LINKS_TO]->(target:Page)
RETURN offset(id(page)) AS source, collect(offset(id(target))) AS targets
