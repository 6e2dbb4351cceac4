// Remove the passages of these pages.
UNWIND $urls AS url
MATCH (page:Sitewalk {url: url})
MATCH (fetch:SitewalkFetch {url: url})
REMOVE fetch.chunks
WITH page
MATCH (page)-[:HAS_CHUNK]->(chunk:SitewalkChunk)
DETACH DELETE chunk
