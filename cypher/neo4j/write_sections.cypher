// Add or update sections, each after the one above it. One that stays keeps its node.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS row
CALL (site, row) {
  MERGE (section:SitewalkSection {id: row.id})
  SET section:Section, section.site = $site, section.title = row.title, section.url = row.url,
      section.pages = row.pages, section.position = row.position
  WITH section
  OPTIONAL MATCH (parent:SitewalkSection {id: row.parent})
  WITH section, coalesce(parent, site) AS above
  MERGE (above)-[:HAS_SECTION]->(section)
}
