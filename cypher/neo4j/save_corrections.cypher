// Replace a site's corrections. Null removes them.
MERGE (corrections:SitewalkRules {home: $site})
SET corrections.rules = $rules
WITH corrections WHERE $rules IS NULL
DELETE corrections
