// Hold these pages until the transaction ends. What is their content, and what does the graph show?
UNWIND $urls AS url
OPTIONAL MATCH (fetch:SitewalkFetch {url: url})
SET fetch.lock = true REMOVE fetch.lock, fetch.earlier_page, fetch.earlier_body
RETURN fetch.answer AS answer, fetch.page AS page, fetch.digest AS digest, fetch.links AS links,
       fetch.own AS own
