// Which old addresses lead to a site's pages, and in how many steps?
// First :param site => 'https://example.org/'
MATCH (:Site:Sitewalk {home: $site})-[:CONTAINS]->(page:Page)
MATCH way = (old:Page)-[:REDIRECTS_TO*1..20]->(page)
RETURN old.url AS url, old.status AS status, length(way) AS steps, page.url AS page
ORDER BY steps DESC, url
