pytest_plugins = ["tests.support.neo4j"]
