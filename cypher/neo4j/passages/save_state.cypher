// Note that a site is indexed. Null forgets it.
MERGE (indexed:SitewalkIndexed {home: $site})
SET indexed.state = $state
WITH indexed WHERE $state IS NULL
DELETE indexed
