"""Fixtures for a real Neo4j: the one in SITEWALK_TEST_NEO4J, else Docker's, else a local one."""

import os
import secrets
import socket
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import pytest

from sitewalk.errors import SitewalkError
from sitewalk.neo4j_server import control
from sitewalk.neo4j_server.home import Home
from tests.support.needs import unavailable

IMAGE = "neo4j:5.26-community"
# The optimising compiler takes much of a test server's time.
SHORT_LIVED_JAVA = "-XX:TieredStopAtLevel=1"
# One worker runs every test that uses the server, so there is one server and one test at a time.
_GROUP = pytest.mark.xdist_group("neo4j")


@dataclass
class Server:
    uri: str
    browser: str
    password: str = field(repr=False)
    username: str = "neo4j"
    database: str | None = None
    home: Home | None = None
    """Only a local server has one."""

    def run(self, cypher, **parameters):
        """Rows as dicts, with no guard against writing."""
        from neo4j import GraphDatabase

        with (
            GraphDatabase.driver(self.uri, auth=(self.username, self.password)) as driver,
            driver.session(database=self.database, notifications_min_severity="OFF") as session,
        ):
            return session.run(cypher, parameters).data()

    def clear(self):
        self.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 500 ROWS")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "neo4j_server" in item.fixturenames and not item.get_closest_marker("xdist_group"):
            item.add_marker(_GROUP)


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    with ExitStack() as stack:
        if uri := os.environ.get("SITEWALK_TEST_NEO4J"):
            server = _named_server(uri)
        elif _docker_answers():
            server = stack.enter_context(_container())
        else:
            home = Home(tmp_path_factory.mktemp("neo4j"))
            home.conf.mkdir()
            # Emptying the database would otherwise have every query planned again and again.
            (home.conf / "local.conf").write_text("dbms.cypher.min_replan_interval=1h")
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("JAVA_TOOL_OPTIONS", SHORT_LIVED_JAVA)
                server = stack.enter_context(local_server(home.folder))
        if server.run("MATCH (n) RETURN 1 LIMIT 1"):
            pytest.fail(
                f"{server.uri} holds data, and the tests would delete it. Use an empty one."
            )
        yield server
        if uri:
            server.clear()


@pytest.fixture
def neo4j_db(neo4j_server, monkeypatch):
    """The URI of an empty database, with its credentials in the environment."""
    neo4j_server.clear()
    monkeypatch.setenv("NEO4J_USERNAME", neo4j_server.username)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
    monkeypatch.setenv("NEO4J_DATABASE", neo4j_server.database or "")
    return neo4j_server.uri


@pytest.fixture(params=["embedded", pytest.param("neo4j", marks=_GROUP)])
def db(request, tmp_path):
    """A value for --db, on each back end in turn."""
    is_embedded = request.param == "embedded"
    return str(tmp_path / "store") if is_embedded else request.getfixturevalue("neo4j_db")


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


def need_local_neo4j():
    from sitewalk.neo4j_server.jars import neo4j_jars
    from sitewalk.neo4j_server.java import find_java

    try:
        find_java()
        neo4j_jars()
    except SitewalkError as error:
        unavailable(str(error))


@contextmanager
def local_server(folder):
    need_local_neo4j()
    home, (bolt, http) = Home(folder), free_ports(2)
    try:
        control.start(home, bolt, http)
        browser = f"http://127.0.0.1:{http}/browser/"
        yield Server(f"neo4j://127.0.0.1:{bolt}", browser, home.password(), home=home)
    finally:
        control.stop(home)


def _named_server(uri):
    from sitewalk.db import login_for
    from sitewalk.outputs.neo4j_browser import browser_of

    login = login_for(uri)
    return Server(login.uri, browser_of(login), login.password, login.username, login.database)


def _docker_answers():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def _container():
    from testcontainers.community.neo4j import Neo4jContainer

    password = secrets.token_hex(16)
    container = Neo4jContainer(IMAGE, username="neo4j", password=password)
    container.with_exposed_ports(7474).with_env("NEO4J_PLUGINS", '["graph-data-science"]')
    with container:
        browser = f"http://{container.get_container_host_ip()}:{container.get_exposed_port(7474)}"
        yield Server(container.get_connection_url(), f"{browser}/browser/", password)
