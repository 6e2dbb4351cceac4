// Which sections of a site does the graph show, and which pages do they hold?
MATCH (section:SitewalkSection {site: $site})
RETURN section.id AS id, [(section)-[:HOLDS]->(page:Sitewalk) | page.url] AS urls
