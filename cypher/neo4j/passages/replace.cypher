// Replace the passages of pages. One that stays keeps its node, with whatever a user added to it.
UNWIND $rows AS row
MATCH (page:Sitewalk {url: row.url})
MATCH (fetch:SitewalkFetch {url: row.url})
SET fetch.chunks = row.stamp
WITH page, row, [given IN row.chunks | given.id] AS ids
CALL (page, ids) {
  MATCH (page)-[:HAS_CHUNK]->(old:SitewalkChunk) WHERE NOT old.id IN ids
  DETACH DELETE old
}
UNWIND row.chunks AS given
MERGE (chunk:SitewalkChunk {id: given.id})
SET chunk.embedding = CASE
  WHEN chunk.text = given.text AND chunk.title = given.title THEN chunk.embedding
END
SET chunk:Chunk, chunk += given
MERGE (page)-[:HAS_CHUNK]->(chunk)
