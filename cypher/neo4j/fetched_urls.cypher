// Which URLs have an answer?
MATCH (fetch:SitewalkFetch)
RETURN fetch.url AS url
