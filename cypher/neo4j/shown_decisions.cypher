// Which of a site's decisions does the graph show, and as what?
MATCH (:Sitewalk {home: $site})-[decided:CONTAINS|EXCLUDES]->(page:Sitewalk)
RETURN page.url AS url, type(decided) AS kind
UNION ALL
MATCH (met:SitewalkMet {home: $site})
RETURN met.url AS url, 'MET' AS kind
