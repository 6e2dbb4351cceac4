// Take back a site's decisions on these URLs.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS url
CALL (site, url) {
  MATCH (page:Sitewalk {url: url})
  WITH site, page
  MATCH (page)<-[decided:CONTAINS|EXCLUDES]-(site)
  DELETE decided
}
CALL (url) {
  MATCH (met:SitewalkMet {url: url}) USING INDEX met:SitewalkMet(url)
  WHERE met.home = $site
  DELETE met
}
