// What was this page before a refresh?
MATCH (fetch:SitewalkFetch {url: $url}) WHERE fetch.earlier_page IS NOT NULL
RETURN fetch.earlier_page AS page, fetch.earlier_body AS body
