// What are this site's label and its models' answers?
MATCH (record:SitewalkRecord {home: $site})
RETURN record.label AS label, record.topic AS packed
