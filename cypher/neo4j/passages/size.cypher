// How many passages are there?
MATCH (chunk:SitewalkChunk)
RETURN count(chunk) AS passages
