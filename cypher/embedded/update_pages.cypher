// Update pages. A row is text: url, title, outcome, and then their facts.
UNWIND $rows AS row
WITH row, row[1] AS wanted
MATCH (page:Page {url: wanted})
SET page.title = nullif(row[2], ''), page.outcome = row[3],
    page.status = CAST(nullif(row[4], '') AS INT64), page.language = nullif(row[5], ''),
    page.description = nullif(row[6], ''), page.published = nullif(row[7], ''),
    page.modified = nullif(row[8], ''), page.words = CAST(nullif(row[9], '') AS INT64),
    page.fetched = nullif(row[10], '')
