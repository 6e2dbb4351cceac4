// Which links did a writer make? Menus, sidebars and footers are left out. Browser draws those
// too, until you run :config autoComplete: false
// First :param site => 'https://example.org/'
MATCH (site:Site:Sitewalk {home: $site})-[:CONTAINS {kind: 'content'}]->(page:Page)
MATCH (page)-[link:LINKS_TO {in_template: false}]->(other:Page)
WHERE (site)-[:CONTAINS {kind: 'content'}]->(other)
RETURN page, link, other
ORDER BY page.url, other.url
LIMIT 300
