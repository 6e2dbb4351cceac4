// Remove the sections of sites that were dropped or are about to be loaded again.
MATCH (section:Section) WHERE section.site IN $homes
DETACH DELETE section
