// Keep a site's scores.
MATCH (record:SitewalkRecord {home: $site}) WHERE record.site IS NOT NULL
SET record.ranks = $packed
