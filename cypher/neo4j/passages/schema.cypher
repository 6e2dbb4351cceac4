// The first full-text index is for other tools, and the second has the terms that search makes.
CREATE CONSTRAINT sitewalk_chunk IF NOT EXISTS FOR (n:SitewalkChunk) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT sitewalk_indexed IF NOT EXISTS FOR (n:SitewalkIndexed) REQUIRE n.home IS UNIQUE;
CREATE FULLTEXT INDEX sitewalk_chunk_text IF NOT EXISTS FOR (n:Chunk) ON EACH [n.text];
CREATE FULLTEXT INDEX sitewalk_chunk_terms IF NOT EXISTS FOR (n:SitewalkChunk)
ON EACH [n.title_terms, n.heading_terms, n.link_terms, n.terms, n.sampled]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
