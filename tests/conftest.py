pytest_plugins = ["tests.support.neo4j", "tests.support.reports"]
