// Which passages have no vector yet? A null site asks about them all.
MATCH (chunk:SitewalkChunk) WHERE chunk.embedding IS NULL
  AND ($site IS NULL OR EXISTS { (chunk)<-[:HAS_CHUNK]-()<-[:CONTAINS]-(:Sitewalk {home: $site}) })
RETURN chunk.id AS id
