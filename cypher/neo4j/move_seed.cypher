// Give a seed to a site. A site that is left with no seed, correction or label is dropped.
MATCH (record:SitewalkRecord {home: $site}) WHERE record.site IS NOT NULL
MERGE (seed:SitewalkSeed {url: $seed})
SET seed.lock = true REMOVE seed.lock
WITH record, seed, seed.home AS before
SET seed.home = $site, record.seeds = [url IN record.seeds WHERE url <> $seed] + $seed
WITH before WHERE before <> $site
MATCH (loser:SitewalkRecord {home: before})
SET loser.seeds = [url IN loser.seeds WHERE url <> $seed]
WITH loser WHERE loser.seeds = [] AND loser.label IS NULL
  AND NOT EXISTS { (:SitewalkRules {home: loser.home}) }
SET loser:SitewalkUnfinished, loser.version = randomUUID()
REMOVE loser.site, loser.decisions, loser.ranks, loser.topic, loser.citations, loser.terms,
       loser.outline, loser.layout
RETURN loser.home AS dropped
