// Keep answers. One that is no page leaves older content in place.
UNWIND $rows AS row
MERGE (fetch:SitewalkFetch {url: row[0]})
SET fetch.answer = row[1]
WITH fetch, row WHERE row[2] IS NOT NULL
SET fetch.page = row[2], fetch.body = row[3]
