// Join a site to its pages and to those that it leaves out.
// A row: url, in site, reason, confidence, kind, copy of, rank.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS row
MERGE (page:Sitewalk {url: row[0]}) ON CREATE SET page:Page, page.outcome = 'not-fetched'
FOREACH (_ IN CASE WHEN row[1] THEN [1] ELSE [] END |
  MERGE (site)-[member:CONTAINS]->(page)
  SET member += {reason: row[2], confidence: row[3], kind: row[4], copy_of: row[5], rank: row[6]}
)
FOREACH (_ IN CASE WHEN row[1] THEN [] ELSE [1] END |
  MERGE (site)-[outsider:EXCLUDES]->(page)
  SET outsider += {reason: row[2], confidence: row[3]}
)
