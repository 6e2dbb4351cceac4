// Replace a site's record where only the kinds of its pages differ.
MATCH (record:SitewalkRecord {home: $site}) WHERE record.site IS NOT NULL
SET record.site = $packed, record.decisions = $decisions
