// Note the URLs that gave a site no page. A row: url, outcome, facts, where it redirects to.
// One that is still another site's page keeps its outcome and its links.
UNWIND $rows AS row
CALL (row) {
  OPTIONAL MATCH (met:SitewalkMet {url: row[0]}) USING INDEX SEEK met:SitewalkMet(url)
  WHERE met.home = $site
  WITH row, met WHERE met IS NULL
  CREATE (:SitewalkMet {url: row[0], home: $site})
}
MERGE (page:Sitewalk {url: row[0]}) ON CREATE SET page:Page, page.outcome = row[1]
WITH page, row WHERE NOT EXISTS { (page)<-[:CONTAINS]-(:Sitewalk) }
CALL (page, row) {
  WITH page, row WHERE page.outcome <> row[1]
  CALL (page) {
    MATCH (fetch:SitewalkFetch {url: page.url}) REMOVE fetch.digest, fetch.links, fetch.own
  }
  SET page.outcome = row[1], page.title = CASE WHEN row[1] <> 'redirect' THEN page.title END
  WITH page
  MATCH (page)-[link:LINKS_TO]->(:Sitewalk)
  DELETE link
}
SET page += row[2]
WITH page, row
CALL (page, row) {
  MATCH (page)-[old:REDIRECTS_TO]->(target:Sitewalk) WHERE row[3] IS NULL OR target.url <> row[3]
  DELETE old
}
WITH page, row WHERE row[3] IS NOT NULL
MERGE (target:Sitewalk {url: row[3]}) ON CREATE SET target:Page, target.outcome = 'not-fetched'
MERGE (page)-[:REDIRECTS_TO]->(target)
