// What is the latest answer for each of these URLs?
UNWIND $urls AS url
MATCH (fetch:SitewalkFetch {url: url})
RETURN url, fetch.answer AS answer
