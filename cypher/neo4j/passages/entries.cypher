// What do these passages hold?
UNWIND $ids AS id
MATCH (chunk:SitewalkChunk {id: id})
RETURN [field IN $fields | chunk[field]] AS values
