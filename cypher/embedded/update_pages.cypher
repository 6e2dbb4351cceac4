// Update pages that were fetched after they were first met.
UNWIND $rows AS row
MATCH (page:Page {url: row.url})
SET page.title = nullif(row.title, ''), page.outcome = row.outcome
