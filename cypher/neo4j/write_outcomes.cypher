// Note the URLs that gave a site no page. A row: url, outcome.
// One that is still another site's page keeps its outcome and its links.
UNWIND $rows AS row
CALL (row) {
  OPTIONAL MATCH (met:SitewalkMet {url: row[0]}) USING INDEX SEEK met:SitewalkMet(url)
  WHERE met.home = $site
  WITH row, met WHERE met IS NULL
  CREATE (:SitewalkMet {url: row[0], home: $site})
}
MERGE (page:Sitewalk {url: row[0]}) ON CREATE SET page:Page, page.outcome = row[1]
WITH page, row WHERE page.outcome <> row[1] AND NOT EXISTS { (page)<-[:CONTAINS]-(:Sitewalk) }
CALL (page) { MATCH (fetch:SitewalkFetch {url: page.url}) REMOVE fetch.digest, fetch.links }
SET page.outcome = row[1], page.title = CASE WHEN row[1] <> 'redirect' THEN page.title END
WITH page
CALL (page) { MATCH (page)-[link:LINKS_TO]->(:Sitewalk) DELETE link }
