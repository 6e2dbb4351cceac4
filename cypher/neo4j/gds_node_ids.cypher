// Under which number does Graph Data Science know each page of the site?
MATCH (:Sitewalk {home: $site})-[:CONTAINS]->(page:Sitewalk)
RETURN page.url AS url, id(page) AS node
