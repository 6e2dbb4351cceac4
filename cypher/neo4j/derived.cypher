// What was worked out, under this name, from each site's pages?
MATCH (record:SitewalkRecord) WHERE record[$name] IS NOT NULL
RETURN record.home AS home, record[$name] AS value
ORDER BY home
