// Which pages have passages, and are no longer the content of any site?
MATCH (chunk:SitewalkChunk {position: 0})<-[:HAS_CHUNK]-(page:Sitewalk)
WHERE NOT EXISTS { (page)<-[:CONTAINS {kind: 'content'}]-(:Sitewalk) }
RETURN page.url AS url
ORDER BY url
