// Hold a site's record until the transaction ends. Which version is it at?
MATCH (record:SitewalkRecord {home: $site})
SET record.lock = true REMOVE record.lock
RETURN record.version AS version
