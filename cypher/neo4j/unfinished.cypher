// Which records does the graph not show yet? A null site asks about them all.
MATCH (record:SitewalkUnfinished) WHERE $site IS NULL OR record.home = $site
RETURN record.home AS home, record.version AS version, record.site AS site,
       record.decisions AS decisions, record.ranks AS ranks
ORDER BY home
