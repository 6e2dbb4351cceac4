// Show scores on a site's CONTAINS relationships.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS row
MATCH (page:Sitewalk {url: row[0]})
WITH site, page, row
MATCH (page)<-[member:CONTAINS]-(site)
SET member.rank = row[1]
