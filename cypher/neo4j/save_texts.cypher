// Keep main texts. A row: url, the page's facts, its text.
UNWIND $rows AS row
MATCH (fetch:SitewalkFetch {url: row[0]})
SET fetch.facts = row[1], fetch.document = row[2]
