// Why do sites leave out a page that they fetched? First :param url => 'https://example.org/a'
// `sitewalk explain URL` also answers for pages that were never fetched.
MATCH (site:Site:Sitewalk)-[excluded:EXCLUDES]->(:Page:Sitewalk {url: $url})
RETURN site.home AS site, excluded.reason AS reason, excluded.confidence AS confidence
ORDER BY site
