// Which links cross a site's boundary, either way? First :param site => 'https://example.org/'
MATCH (site:Site:Sitewalk {home: $site})-[:CONTAINS]->(inside:Page)
MATCH (inside)-[link:LINKS_TO]-(outside:Page:Sitewalk)
WHERE NOT (site)-[:CONTAINS]->(outside)
RETURN inside, link, outside, CASE startNode(link) WHEN inside THEN 'out' ELSE 'in' END AS direction
ORDER BY inside.url, outside.url, direction
