// Replace the titles and links of pages. A source or target is a position in $urls, and an anchor
// one in $anchors, so that each is sent and looked up once. `stale` names the links to delete, or is
// null for all of them.
UNWIND $urls AS url
MERGE (page:Sitewalk {url: url}) ON CREATE SET page:Page, page.outcome = 'not-fetched'
WITH collect(page) AS pages
UNWIND $rows AS row
WITH pages, row, pages[row.source] AS source
CALL (source, row) {
  MATCH (fetch:SitewalkFetch {url: source.url})
  SET fetch.digest = row.digest, fetch.links = row.links
}
SET source.title = row.title, source.outcome = 'page'
WITH pages, source, row
CALL (source, row) {
  MATCH (source)-[old:LINKS_TO]->(target:Sitewalk)
  WHERE row.stale IS NULL OR target.url IN row.stale
  DELETE old
}
CALL (pages, source, row) {
  UNWIND range(0, size(row.targets) - 1) AS n
  WITH source, pages[row.targets[n]] AS target, $anchors[row.anchors[n]] AS anchor
  CREATE (source)-[:LINKS_TO {anchor: anchor}]->(target)
}
