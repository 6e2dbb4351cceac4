// Take back a site's decisions on these URLs.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS url
OPTIONAL MATCH (page:Sitewalk {url: url})
CALL (site, page) { MATCH (site)-[decided:CONTAINS|EXCLUDES]->(page) DELETE decided }
CALL (url) {
  MATCH (met:SitewalkMet {url: url}) USING INDEX SEEK met:SitewalkMet(url)
  WHERE met.home = $site
  DELETE met
}
