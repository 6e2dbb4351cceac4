// What were the passages of each of these pages made from?
UNWIND $urls AS url
MATCH (fetch:SitewalkFetch {url: url}) WHERE fetch.chunks IS NOT NULL
RETURN url, fetch.chunks AS stamp
