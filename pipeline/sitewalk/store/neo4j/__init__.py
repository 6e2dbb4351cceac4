"""The Neo4j back end. The server holds everything, so any machine that reaches it can work."""

from sitewalk.store.neo4j.login import Login, login_from_environment
from sitewalk.store.neo4j.store import Neo4jStore

__all__ = ["Login", "Neo4jStore", "login_from_environment"]
