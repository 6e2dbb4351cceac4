// Remove sections that the site no longer has.
UNWIND $rows AS id
MATCH (section:SitewalkSection {id: id})
DETACH DELETE section
