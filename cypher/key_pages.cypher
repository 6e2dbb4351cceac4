// Which pages of a site matter most? First :param site => 'https://example.org/'
MATCH (:Site:Sitewalk {home: $site})-[member:CONTAINS]->(page:Page)
WHERE member.rank IS NOT NULL
RETURN round(member.rank, 3) AS score, page.url AS url, page.title AS title
ORDER BY round(member.rank, 8) DESC, url <> $site, url
LIMIT 20
