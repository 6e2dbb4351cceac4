// Which pages does the site have, and under which numbers does links.cypher give them?
MATCH (:Site {home: $site})-[:CONTAINS]->(page:Page)
RETURN offset(id(page)) AS number, page.url AS url
