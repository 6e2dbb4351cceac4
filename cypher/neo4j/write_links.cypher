// Update the facts and links of pages. A source or target is a position in $urls, and a link's
// properties one in $links, so that each is sent and looked up once. A row with no `fetch` has only
// facts. `stale` names the links to delete, and `altered` those to give other properties.
UNWIND $urls AS url
MERGE (page:Sitewalk {url: url}) ON CREATE SET page:Page, page.outcome = 'not-fetched'
WITH collect(page) AS pages
UNWIND $rows AS row
WITH pages, row, pages[row.source] AS source
SET source += row.page
WITH pages, source, row WHERE row.fetch IS NOT NULL
CALL (source, row) { MATCH (fetch:SitewalkFetch {url: source.url}) SET fetch += row.fetch }
CALL (source, row) {
  MATCH (source)-[old:LINKS_TO|REDIRECTS_TO]->(target:Sitewalk)
  WITH old, target, row.altered[target.url] AS altered
  FOREACH (_ IN CASE WHEN altered IS NULL THEN [] ELSE [1] END | SET old += $links[altered])
  WITH old, target WHERE row.is_new OR target.url IN row.stale
  DELETE old
}
CALL (pages, source, row) {
  UNWIND range(0, size(row.targets) - 1) AS n
  WITH source, pages[row.targets[n]] AS target, $links[row.kinds[n]] AS link
  CREATE (source)-[:LINKS_TO {anchor: link.anchor, in_template: link.in_template}]->(target)
}
