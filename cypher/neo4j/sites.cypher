// Which sites are stored?
MATCH (record:SitewalkRecord) WHERE record.site IS NOT NULL
RETURN record.site AS site, record.seeds AS seeds
ORDER BY record.home
