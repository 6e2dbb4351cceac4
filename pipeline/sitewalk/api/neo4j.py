"""The local Neo4j server, and getting a store into Neo4j and onto the screen."""

import webbrowser
from contextlib import closing

from sitewalk.db import Db, is_server, login_for, open_store
from sitewalk.errors import InputError
from sitewalk.neo4j_server import control
from sitewalk.neo4j_server.home import USERNAME, Home
from sitewalk.neo4j_server.processes import home_serving, process_of
from sitewalk.options import AnyPath, store_name
from sitewalk.results import BrowserLink, LocalNeo4j, Pushed
from sitewalk.stages.graph import complete_graph, show_site
from sitewalk.stages.kinds import judge_the_rest
from sitewalk.store.copying import copy_store
from sitewalk.store.lookup import find_site
from sitewalk.store.protocol import Store


def start_neo4j(
    home: AnyPath | None = None, *, bolt_port: int | None = None, http_port: int | None = None
) -> LocalNeo4j:
    """Start the local server that lives in the folder `home`, and wait until it answers.

    The first start downloads Neo4j with Maven. Ports are remembered from one start to the next.
    """
    control.start(Home(home), bolt_port, http_port)
    return neo4j_status(home)


def stop_neo4j(home: AnyPath | None = None) -> LocalNeo4j:
    """Stop the local server, if it is running. Its data stays."""
    control.stop(Home(home))
    return neo4j_status(home)


def neo4j_status(home: AnyPath | None = None) -> LocalNeo4j:
    """Whether the local server is running, and how to reach it."""
    own = Home(home)
    return LocalNeo4j(
        running=process_of(own) is not None,
        uri=f"neo4j://127.0.0.1:{own.ports.bolt}",
        browser=f"http://127.0.0.1:{own.ports.http}/browser/",
        username=USERNAME,
        password_file=str(own.password_file),
        home=str(own.folder),
    )


def push(uri: str, *, db: Db = None) -> Pushed:
    """Copy the whole store into the Neo4j at `uri`. Called again, it sends only what differs."""
    uri = login_for(uri).uri
    with open_store(db) as source, open_store(uri, "create") as target:
        sites, urls = _copy(source, target)
    return Pushed(uri=uri, sites=sites, urls=urls)


def browse(
    site: str | None = None,
    *,
    db: Db = None,
    home: AnyPath | None = None,
    bolt_port: int | None = None,
    http_port: int | None = None,
    open_browser: bool = True,
) -> BrowserLink:
    """Open the site in Neo4j Browser. A store in a folder is first pushed to the local server."""
    from sitewalk.outputs.neo4j_browser import link_to_site
    from sitewalk.store.neo4j import Login, Neo4jStore

    if is_server(db) and (home or bolt_port or http_port):
        raise InputError(
            "--home, --bolt-port and --http-port are for the local server, and --db names a server."
            "\nLeave them out, or give --db a folder."
        )
    with open_store(db) as store:
        stored = find_site(store, site)
        if is_server(db):
            login = login_for(store_name(db))
            show_site(store, stored)
        else:
            # NEO4J_PASSWORD and the like may be meant for another server.
            uri = start_neo4j(home, bolt_port=bolt_port, http_port=http_port).uri
            login = Login(uri=uri, password=Home(home).password())
            with closing(Neo4jStore(login, "create")) as target:
                _copy(store, target)
    local = home_serving(login.local_port) if login.local_port else None
    link = BrowserLink(
        site=stored.home,
        url=link_to_site(login, stored.home),
        uri=login.uri,
        username=login.username,
        password_file=str(local.password_file) if local else None,
    )
    if open_browser:
        webbrowser.open(link.url)
    return link


def _copy(source: Store, target: Store) -> tuple[int, int]:
    judge_the_rest(source)  # Else the copy would be judged, differ, and be sent again each time.
    counts = copy_store(source, target)
    complete_graph(target, with_chunks=False)
    return counts
