// For which sites has this not been worked out?
MATCH (record:SitewalkRecord) WHERE record.site IS NOT NULL AND record[$name] IS NULL
RETURN record.home AS home
ORDER BY home
