// Which version is each site at?
MATCH (record:SitewalkRecord) WHERE record.site IS NOT NULL
RETURN record.home AS home, record.version AS version
ORDER BY home
