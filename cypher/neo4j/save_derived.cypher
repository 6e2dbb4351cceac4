// Keep what was worked out from each site's pages. A row: home, properties.
UNWIND $rows AS row
MATCH (record:SitewalkRecord {home: row[0]}) WHERE record.site IS NOT NULL
SET record += row[1]
