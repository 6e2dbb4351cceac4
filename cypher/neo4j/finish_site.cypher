// The graph now shows this record: join the site to its home page, or remove it if it was dropped.
MATCH (record:SitewalkRecord {home: $site})
REMOVE record:SitewalkUnfinished
WITH record
MATCH (site:Sitewalk {home: $site})
CALL (record, site) {
  MATCH (home:Sitewalk {url: $site}) WHERE record.site IS NOT NULL
  MERGE (site)-[:HOME]->(home)
}
WITH record, site WHERE record.site IS NULL
CALL () { MATCH (section:SitewalkSection {site: $site}) DETACH DELETE section }
DETACH DELETE site
