// Which pages does home reach, that also reach home, without leaving the site?
// First :param site => 'https://example.org/'
MATCH (site:Site:Sitewalk {home: $site})-[:HOME]->(home:Page)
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
RETURN page
ORDER BY page.url
