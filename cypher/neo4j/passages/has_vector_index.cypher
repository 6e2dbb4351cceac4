// Is the vector index there?
SHOW VECTOR INDEXES YIELD name WHERE name = 'sitewalk_chunk_embedding'
RETURN count(*) > 0 AS is_there
