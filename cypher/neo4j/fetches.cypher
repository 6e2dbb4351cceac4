// What are the latest answer and the latest content for each of these URLs?
UNWIND $urls AS url
MATCH (fetch:SitewalkFetch {url: url})
RETURN url, fetch.answer AS answer, fetch.page AS page,
       CASE WHEN $with_bodies THEN fetch.body END AS body
