// Keep the user's own topic, even before its site is saved. Null removes it.
MERGE (record:SitewalkRecord {home: $site})
SET record.label = $label, record.seeds = coalesce(record.seeds, [])
