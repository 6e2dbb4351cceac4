// Drop a site with its seeds, corrections and label. It is unfinished until the graph shows that.
MATCH (record:SitewalkRecord {home: $site})
CALL (record) { UNWIND record.seeds AS url MATCH (seed:SitewalkSeed {url: url}) DELETE seed }
CALL () { MATCH (corrections:SitewalkRules {home: $site}) DELETE corrections }
SET record:SitewalkUnfinished, record.version = randomUUID(), record.seeds = []
REMOVE record.site, record.decisions, record.ranks, record.topic, record.citations, record.terms,
       record.outline, record.layout, record.label
