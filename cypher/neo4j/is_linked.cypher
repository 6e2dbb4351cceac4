// Which of these pages are stored, and does the graph show their links?
UNWIND $urls AS url
MATCH (fetch:SitewalkFetch {url: url})
RETURN url, fetch.digest IS NOT NULL AS is_linked
