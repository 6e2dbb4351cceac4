// Which links lead from a page of the site to anything that is not one?
MATCH (site:Sitewalk {home: $site})-[:CONTAINS]->(page:Sitewalk)
CALL (site, page) {
  MATCH (page)-[:LINKS_TO]->(other:Sitewalk) WHERE NOT (site)-[:CONTAINS]->(other)
  RETURN collect(other.url) AS targets
}
RETURN page.url AS source, targets
