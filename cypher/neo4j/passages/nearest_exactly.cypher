// Which of a site's passages are nearest to a vector? A null site asks about them all.
MATCH (site:Site:Sitewalk) WHERE $site IS NULL OR site.home = $site
MATCH (site)-[:CONTAINS {kind: 'content'}]->()-[:HAS_CHUNK]->(chunk:SitewalkChunk)
WITH DISTINCT chunk WHERE chunk.embedding IS NOT NULL
RETURN chunk.id AS id
ORDER BY vector.similarity.cosine(chunk.embedding, $vector) DESC, id
LIMIT $most
