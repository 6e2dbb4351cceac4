// How many sites are stored?
MATCH (record:SitewalkRecord) WHERE record.site IS NOT NULL
RETURN count(record) AS sites
