// Which pages reach the home page without leaving its site?
MATCH (:Page {url: $site})<-[:LINKS_TO* SHORTEST 1..30000 (
  link, passed | WHERE EXISTS { MATCH (:Site {home: $site})-[:CONTAINS]->(passed) }
)]-(page:Page)
RETURN page.url AS url
