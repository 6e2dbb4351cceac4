// Keep vectors. A row: id, vector.
UNWIND $rows AS row
MATCH (chunk:SitewalkChunk {id: row[0]})
CALL db.create.setNodeVectorProperty(chunk, 'embedding', row[1])
