// Which topics has the user given?
MATCH (record:SitewalkRecord) WHERE record.label IS NOT NULL
RETURN record.home AS home, record.label AS label
ORDER BY home
