// Which URLs do these pages link to?
UNWIND $urls AS wanted
MATCH (:Page {url: wanted})-[:LINKS_TO]->(target:Page)
RETURN DISTINCT target.url AS url
ORDER BY url
