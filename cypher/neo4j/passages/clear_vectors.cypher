// Remove the vectors of an encoder that is no longer used.
MATCH (chunk:SitewalkChunk) WHERE chunk.embedding IS NOT NULL
CALL (chunk) { REMOVE chunk.embedding } IN TRANSACTIONS OF 5000 ROWS
