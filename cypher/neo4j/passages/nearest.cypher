// Which passages are nearest to a vector, by the index?
CALL db.index.vector.queryNodes('sitewalk_chunk_embedding', $most, $vector) YIELD node, score
WHERE node:SitewalkChunk
RETURN node.id AS id
ORDER BY score DESC, id
