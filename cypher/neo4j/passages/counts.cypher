// How many passages does each of these full-text queries match?
UNWIND $queries AS query
CALL (query) {
  CALL db.index.fulltext.queryNodes('sitewalk_chunk_terms', query) YIELD node
  RETURN count(*) AS passages
}
RETURN passages
