// What main text has been worked out for each of these pages?
UNWIND $urls AS url
MATCH (fetch:SitewalkFetch {url: url}) WHERE fetch.facts IS NOT NULL
RETURN url, fetch.facts AS facts, CASE WHEN $with_documents THEN fetch.document END AS document
