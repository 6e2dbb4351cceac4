// Show kinds on a site's CONTAINS relationships. A row: url, kind, copy of.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS row
MATCH (page:Sitewalk {url: row[0]})
CALL (site, page, row) {
  MATCH (site)-[member:CONTAINS]->(page) SET member.kind = row[1], member.copy_of = row[2]
}
