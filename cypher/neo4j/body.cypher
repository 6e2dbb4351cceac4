// What was this page's HTML?
MATCH (fetch:SitewalkFetch {url: $url})
RETURN fetch.body AS body
