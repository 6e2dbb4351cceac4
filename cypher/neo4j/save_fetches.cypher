// Keep answers. One that is no page leaves older content in place.
// A new body does away with the main text that was worked out from the old one.
// A page that is replaced is kept too, until its site is saved: the two versions are compared.
UNWIND $rows AS row
MERGE (fetch:SitewalkFetch {url: row[0]})
SET fetch.answer = row[1]
WITH fetch, row WHERE row[2] IS NOT NULL
FOREACH (_ IN CASE WHEN fetch.earlier_page IS NULL AND fetch.body <> row[3] THEN [1] ELSE [] END |
  SET fetch.earlier_page = fetch.page, fetch.earlier_body = fetch.body
)
FOREACH (_ IN CASE WHEN fetch.body <> row[3] THEN [1] ELSE [] END |
  REMOVE fetch.facts, fetch.document
)
SET fetch.page = row[2], fetch.body = row[3]
