"""The Neo4j back end. The server holds everything, so any machine that reaches it can work."""

from sitewalk.graph.neo4j.login import Login, login_for
from sitewalk.graph.neo4j.store import Neo4jStore

__all__ = ["Login", "Neo4jStore", "login_for"]
