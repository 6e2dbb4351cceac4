"""Each way of not reaching a store gets a plain message, with no password in it."""

import socket
from urllib.parse import urlsplit

import pytest

import sitewalk
from sitewalk.db import open_store
from sitewalk.errors import InputError, SitewalkError
from tests.support.commands import run
from tests.support.neo4j import free_ports


def message_for(db, kind=SitewalkError):
    with pytest.raises(SitewalkError) as caught:
        sitewalk.sites(db=db)
    assert type(caught.value) is kind
    assert len(str(caught.value).splitlines()) == 2
    return str(caught.value)


@pytest.mark.parametrize(
    ("uri", "words"),
    [
        ("neo4j://neo4j:hunter2@127.0.0.1:1", "NEO4J_PASSWORD"),
        ("neo4j://neo4j:hunter2/#?@127.0.0.1:1", "NEO4J_PASSWORD"),
        ("neo4j://127.0.0.1:hunter2", "no valid host and port"),
        ("neo4j://", "no valid host and port"),
        ("neo4j://127.0.0.1:1/?password=hunter2", "ends at its port"),
        ("http://127.0.0.1:1", "http:// is not Neo4j's protocol"),
    ],
)
def test_a_malformed_uri(uri, words):
    message = message_for(uri, InputError)
    assert words in message and "hunter2" not in message


@pytest.mark.parametrize("scheme", ["neo4j", "bolt"])
def test_a_server_that_is_down(scheme):
    [port] = free_ports(1)
    assert "sitewalk neo4j start" in message_for(f"{scheme}://127.0.0.1:{port}")


def test_a_server_that_never_answers(monkeypatch):
    monkeypatch.setattr("sitewalk.store.neo4j.connection._CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "No Neo4j answers" in message_for(f"neo4j://127.0.0.1:{silent.getsockname()[1]}")


def test_a_wrong_password_is_in_no_output(neo4j_db, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "hunter2")
    assert "refused the password" in message_for(neo4j_db)
    done = run("sites", "--db", neo4j_db, "--debug")
    assert done.returncode == 1 and "hunter2" not in done.stdout + done.stderr


@pytest.mark.parametrize("scheme", ["neo4j", "bolt"])
def test_an_unknown_database(neo4j_db, monkeypatch, scheme):
    monkeypatch.setenv("NEO4J_DATABASE", "nowhere")
    uri = scheme + neo4j_db.removeprefix("neo4j").removeprefix("bolt")
    assert "no database named nowhere" in message_for(uri, InputError)


@pytest.mark.parametrize("scheme", ["neo4j", "bolt"])
def test_the_http_port_given_for_bolt(neo4j_db, neo4j_server, scheme):
    uri = f"{scheme}://{urlsplit(neo4j_server.browser).netloc}"
    assert "is an HTTP port" in message_for(uri, InputError)


def test_tls_asked_of_a_server_without_it(neo4j_db):
    assert "secure connection" in message_for(f"neo4j+s://{urlsplit(neo4j_db).netloc}")


def test_a_store_from_a_newer_release(neo4j_db, neo4j_server):
    with open_store(neo4j_db, "create"):
        assert neo4j_server.run("MATCH (s:SitewalkStore) RETURN s.format AS f") == [{"f": 3}]
    neo4j_server.run("MATCH (s:SitewalkStore) SET s.format = 99")
    assert "format 99, from a newer sitewalk" in message_for(neo4j_db, InputError)
