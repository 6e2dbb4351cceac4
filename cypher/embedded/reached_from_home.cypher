// Which pages does the home page reach without leaving its site?
// Those that also reach home are the strongly connected component.
MATCH (:Page {url: $site})-[:LINKS_TO* SHORTEST 1..30000 (
  link, passed | WHERE EXISTS { MATCH (:Site {home: $site})-[:CONTAINS]->(passed) }
)]->(page:Page)
RETURN page.url AS url
