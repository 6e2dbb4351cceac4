// Note which encoder makes the vectors.
MERGE (encoder:SitewalkEncoder)
SET encoder.name = $name
