// Take pages out of sections. A row: section, url.
UNWIND $rows AS row
MATCH (page:Sitewalk {url: row[1]})
CALL (page, row) {
  MATCH (page)<-[held:HOLDS]-(section) WHERE section:SitewalkSection AND section.id + '' = row[0]
  DELETE held
}
