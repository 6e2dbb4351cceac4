// How is a site arranged? Each section is drawn with its three most central pages.
// First :param site => 'https://example.org/'
MATCH (site:Site:Sitewalk {home: $site})-[:HAS_SECTION*]->(section:Section)
MATCH (above)-[part:HAS_SECTION]->(section)
CALL (site, section) {
  MATCH (section)-[held:HOLDS]->(page:Page)<-[member:CONTAINS]-(site)
  WITH held, page ORDER BY coalesce(member.rank, 0) DESC, page.url LIMIT 3
  RETURN collect(held) AS holds, collect(page) AS pages
}
RETURN above, part, section, holds, pages
ORDER BY section.position
LIMIT 60
