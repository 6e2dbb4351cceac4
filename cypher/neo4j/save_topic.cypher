// Keep the models' answers, and show the site's topic on the site.
MATCH (record:SitewalkRecord {home: $site}) WHERE record.site IS NOT NULL
MATCH (site:Sitewalk {home: $site})
SET record.topic = $packed, site.topic = $label, site.confidence = $confidence
