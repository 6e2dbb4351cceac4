// Replace the number of links from a site to each other site.
MATCH (site:Sitewalk {home: $site})
SET site.lock = true REMOVE site.lock
WITH site, [row IN $rows | row[0]] AS homes
CALL (site, homes) {
  MATCH (site)-[old:REFERS_TO]->(other:Sitewalk) WHERE NOT other.home IN homes
  DELETE old
}
UNWIND $rows AS row
MATCH (other:Sitewalk {home: row[0]})
MERGE (site)-[refers:REFERS_TO]->(other)
SET refers.links = row[1], refers.body_links = row[2]
