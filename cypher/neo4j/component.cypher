// Which pages does home reach, that also reach home, without leaving the site?
// This is quick only while its plan has VarLengthExpand(Pruning,BFS,All), which a test checks.
MATCH (site:Sitewalk {home: $site}), (home:Sitewalk {url: $site})
CALL (site, home) {
  MATCH way = (home)-[:LINKS_TO*0..]->(page)
  WHERE all(passed IN nodes(way) WHERE (site)-[:CONTAINS]->(passed))
  RETURN DISTINCT page
  UNION ALL
  MATCH way = (home)<-[:LINKS_TO*0..]-(page)
  WHERE all(passed IN nodes(way) WHERE (site)-[:CONTAINS]->(passed))
  RETURN DISTINCT page
}
WITH page, count(*) AS directions WHERE directions = 2
RETURN collect(page.url) AS urls
