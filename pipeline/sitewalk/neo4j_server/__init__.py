"""A real Neo4j on this machine, with Browser and Graph Data Science, run from Java and Maven."""
