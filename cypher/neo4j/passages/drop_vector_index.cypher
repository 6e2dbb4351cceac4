// Another encoder may have another number of dimensions.
DROP INDEX sitewalk_chunk_embedding IF EXISTS
