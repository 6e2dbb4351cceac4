// Which sites have a decision on this URL?
CALL () {
  MATCH (:Sitewalk {url: $url})<-[:CONTAINS|EXCLUDES]-(site:Sitewalk) RETURN site.home AS home
  UNION
  MATCH (met:SitewalkMet {url: $url}) RETURN met.home AS home
}
MATCH (record:SitewalkRecord {home: home}) WHERE record.site IS NOT NULL
RETURN record.site AS site, record.seeds AS seeds, record.decisions AS decisions
ORDER BY home
