// Remove sites that were dropped or are about to be loaded again. Their pages stay.
UNWIND $homes AS wanted
MATCH (site:Site {home: wanted})
DETACH DELETE site
