// Which pages does a site's own text point to most? First :param site => 'https://example.org/'
MATCH (site:Site:Sitewalk {home: $site})-[member:CONTAINS]->(page:Page)
MATCH (page)<-[link:LINKS_TO {in_template: false}]-(source:Page)
WHERE (site)-[:CONTAINS {kind: 'content'}]->(source)
RETURN page.url AS url, member.section AS section, count(source) AS cited_by,
       collect(DISTINCT link.anchor)[..3] AS called
ORDER BY cited_by DESC, url
LIMIT 20
