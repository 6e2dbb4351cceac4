// Which sites are indexed, and as of when?
MATCH (indexed:SitewalkIndexed)
RETURN indexed.home AS home, indexed.state AS state
