// Replace a site's record, and mark it unfinished until the graph shows it.
MERGE (record:SitewalkRecord {home: $site})
SET record:SitewalkUnfinished, record.version = $version, record.site = $packed,
    record.decisions = $decisions, record.seeds = coalesce(record.seeds, []),
    record.ranks = null, record.topic = null, record.citations = null, record.terms = null,
    record.outline = null, record.layout = null
MERGE (site:Sitewalk {home: $site})
SET site:Site, site.title = $title, site.pages = $pages, site.walk = $walk,
    site.stopped = $stopped, site.topic = record.label,
    site.confidence = CASE WHEN record.label IS NOT NULL THEN 1.0 END
