// Which pages of a site would a person name? First :param site => 'https://example.org/'
MATCH (:Site:Sitewalk {home: $site})-[member:CONTAINS]->(page:Page)
WHERE member.key_page IS NOT NULL
RETURN member.key_page AS place, page.url AS url, page.title AS title, member.section AS section,
       round(member.rank, 3) AS score
ORDER BY place
LIMIT 20
