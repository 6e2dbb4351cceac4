// The site's 100 best pages, and the links between them.
MATCH (:Site:Sitewalk {home: $site})-[member:CONTAINS]->(page:Page)
WITH page ORDER BY coalesce(member.rank, 0) DESC, page.url LIMIT 100
WITH collect(page) AS pages
UNWIND pages AS page
RETURN page, [(page)-[link:LINKS_TO]->(other) WHERE other IN pages | link] AS links
