// Which passages match best?
CALL db.index.fulltext.queryNodes('sitewalk_chunk_terms', $query, {limit: $most}) YIELD node
RETURN node.id AS id
