// What are this site's decisions, ranks or topic?
MATCH (record:SitewalkRecord {home: $site})
RETURN record[$part] AS packed
