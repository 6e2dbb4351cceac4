// Which of a site's passages match best? The index gives them in that order.
MATCH (site:Sitewalk {home: $site})
CALL db.index.fulltext.queryNodes('sitewalk_chunk_terms', $query) YIELD node
WHERE EXISTS { (node)<-[:HAS_CHUNK]-()<-[:CONTAINS {kind: 'content'}]-(site) }
RETURN node.id AS id
LIMIT $most
