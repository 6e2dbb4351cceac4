// Replace the number of links from a site to each other site.
MATCH (site:Sitewalk {home: $site})
SET site.lock = true REMOVE site.lock
WITH site
CALL (site) { MATCH (site)-[old:REFERS_TO]->(:Sitewalk) DELETE old }
UNWIND $rows AS row
MATCH (other:Sitewalk {home: row[0]})
CREATE (site)-[:REFERS_TO {links: row[1], body_links: row[2]}]->(other)
