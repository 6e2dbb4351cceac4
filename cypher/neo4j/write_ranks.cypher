// Show scores on a site's CONTAINS relationships. The subquery keeps the planner from searching
// all of the site's pages for each row.
MATCH (site:Sitewalk {home: $site})
UNWIND $rows AS row
MATCH (page:Sitewalk {url: row[0]})
CALL (site, page, row) { MATCH (site)-[member:CONTAINS]->(page) SET member.rank = row[1] }
