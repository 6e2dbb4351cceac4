// Which encoder made the vectors?
MATCH (encoder:SitewalkEncoder)
RETURN DISTINCT encoder.name AS name
