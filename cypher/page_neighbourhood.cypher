// What does a page link to, and what links to it? First :param url => 'https://example.org/a'
MATCH (page:Page:Sitewalk {url: $url})-[link:LINKS_TO]-(other:Page:Sitewalk)
RETURN page, link, other
ORDER BY other.url, startNode(link).url
