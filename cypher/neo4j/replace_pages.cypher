// Keep what a newer parser reads from stored pages. A row: url, the page as it was, the new one.
UNWIND $rows AS row
MATCH (fetch:SitewalkFetch {url: row[0]}) WHERE fetch.page = row[1]
SET fetch.page = row[2]
