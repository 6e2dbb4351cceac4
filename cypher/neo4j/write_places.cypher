// Show where pages stand. A row: url, depth, key page, section's title, and its id if that is new.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS row
MATCH (page:Sitewalk {url: row[0]})
CALL (site, page, row) {
  MATCH (site)-[member:CONTAINS]->(page)
  SET member.depth = row[1], member.key_page = row[2], member.section = row[3]
}
WITH page, row WHERE row[4] IS NOT NULL
MATCH (section:SitewalkSection {id: row[4]})
MERGE (section)-[:HOLDS]->(page)
