// Which site has this seed, or else this home?
OPTIONAL MATCH (seed:SitewalkSeed {url: $url})
WITH coalesce(seed.home, $url) AS home
MATCH (record:SitewalkRecord {home: home}) WHERE record.site IS NOT NULL
RETURN record.site AS site, record.seeds AS seeds
