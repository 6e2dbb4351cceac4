"""What `--db` names: a folder or a Neo4j URI, and the store in it."""

import dataclasses
import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from sitewalk.options import store_name
from sitewalk.store.protocol import Access, Store

if TYPE_CHECKING:
    from sitewalk.store.neo4j import Login

Db = str | os.PathLike[str] | None


def is_server(db: Db) -> bool:
    return "://" in store_name(db)


def open_store(db: Db = None, access: Access = "read") -> closing[Store]:
    store: Store
    if is_server(db):
        from sitewalk.store.neo4j import Neo4jStore

        store = Neo4jStore(login_for(store_name(db)), access)
    else:
        from sitewalk.store.embedded import EmbeddedStore

        store = EmbeddedStore(Path(store_name(db)).expanduser(), access)
    return closing(store)


def login_for(uri: str) -> "Login":
    """By the environment. A server of `sitewalk neo4j start` needs no NEO4J_PASSWORD."""
    from sitewalk.neo4j_server.processes import home_serving
    from sitewalk.store.neo4j import login_from_environment

    login = login_from_environment(uri)
    home = home_serving(login.local_port) if login.local_port and not login.password else None
    return dataclasses.replace(login, password=home.password()) if home else login
