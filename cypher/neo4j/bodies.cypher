// What is the HTML of each of these pages?
UNWIND $urls AS url
MATCH (fetch:SitewalkFetch {url: url})
RETURN url, fetch.body AS body
