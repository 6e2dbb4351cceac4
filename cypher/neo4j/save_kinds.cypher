// Replace a site's record where only the kinds of its pages differ. With a version, they do.
MATCH (record:SitewalkRecord {home: $site}) WHERE record.site IS NOT NULL
SET record.site = $packed, record.decisions = $decisions
WITH record WHERE $version IS NOT NULL
SET record:SitewalkUnfinished, record.version = $version
REMOVE record.citations, record.terms, record.outline, record.layout
