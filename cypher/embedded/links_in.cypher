// Which pages link to these URLs?
UNWIND $urls AS wanted
MATCH (:Page {url: wanted})<-[:LINKS_TO]-(source:Page)
RETURN DISTINCT source.url AS url
ORDER BY url
