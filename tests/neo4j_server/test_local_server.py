"""`sitewalk neo4j start`, `stop` and `status`, on a server of their own."""

import os
import socket
import stat
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import sitewalk
from sitewalk.demo import SEED, WEB
from sitewalk.neo4j_server.home import Home, Ports
from sitewalk.neo4j_server.processes import MAIN_CLASS, process_of
from tests.support.commands import run, run_json
from tests.support.neo4j import SHORT_LIVED_JAVA, Server, free_ports, need_local_neo4j


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    yield tmp_path / "my néo4j"
    sitewalk.stop_neo4j(tmp_path / "my néo4j")


def only_on_path(monkeypatch, folder, **scripts):
    folder.mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("JAVA_HOME", raising=False)


def start(home):
    bolt, http = free_ports(2)
    return sitewalk.start_neo4j(home, bolt_port=bolt, http_port=http)


def test_the_life_of_a_local_server(home, tmp_path, monkeypatch):
    need_local_neo4j()
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", SHORT_LIVED_JAVA)
    site = sitewalk.crawl(SEED, db=tmp_path / "store", archives=WEB)
    bolt, http = free_ports(2)
    flags = ("--home", home, "--bolt-port", bolt, "--http-port", http)

    # From nothing to a link in one command, whatever password is meant for another server.
    elsewhere = os.environ | {"NEO4J_PASSWORD": "for-another-server"}
    link = run_json("browse", "--no-open", "--db", tmp_path / "store", *flags, env=elsewhere)
    assert link["url"].startswith(f"http://127.0.0.1:{http}/browser/?")
    process = process_of(Home(home))
    local = run_json("neo4j", "start", "--home", home)
    assert process_of(Home(home)).pid == process.pid
    assert (local["running"], local["uri"]) == (True, f"neo4j://127.0.0.1:{bolt}")

    password_file = Path(local["password_file"])
    password = password_file.read_text()
    assert stat.S_IMODE(password_file.stat().st_mode) == 0o600 and len(password) == 32
    assert password not in " ".join([*process.cmdline(), *map(str, link.values())])
    addresses = {c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
    assert {(ip.removeprefix("::ffff:"), port) for ip, port in addresses} == {
        ("127.0.0.1", bolt),
        ("127.0.0.1", http),
    }
    reporting = Server(local["uri"], local["browser"], password).run(
        "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(telemetry|usage_report).*'"
    )
    assert {row["value"] for row in reporting} == {"false"}

    process.kill()
    while sitewalk.neo4j_status(home).running or not _is_free(bolt):
        time.sleep(0.05)
    assert sitewalk.start_neo4j(home).uri == local["uri"]
    [pushed] = sitewalk.sites(db=local["uri"])
    assert repr(pushed) == repr(site).replace(str(tmp_path / "store"), local["uri"])

    assert run_json("neo4j", "stop", "--home", home) == local | {"running": False}
    assert _is_free(bolt)
    assert "not running" in run("neo4j", "status", "--home", home).stdout


def _is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_stop_leaves_other_processes_alone(home):
    sleep = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    lookalike = [*sleep, f"-Dsitewalk.home={home}", MAIN_CLASS, f"--home-dir={home}"]
    with subprocess.Popen(lookalike, stdin=subprocess.PIPE) as other:
        assert not sitewalk.stop_neo4j(home).running
        assert other.poll() is None


def test_a_port_in_use_names_the_flag_to_change(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(sitewalk.SitewalkError, match=f"(?s)port {port} is in use.*--http-port"):
            sitewalk.start_neo4j(home, bolt_port=free_ports(1)[0], http_port=port)
    for ports in ((70_000, 7474), (port, port)):
        with pytest.raises(sitewalk.InputError, match="--bolt-port"):
            sitewalk.start_neo4j(home, bolt_port=ports[0], http_port=ports[1])


JAVA_17 = "echo 'openjdk version \"17.0.1\"' >&2"


@pytest.mark.parametrize(
    ("scripts", "words"),
    [
        ({}, "needs Java 17 or later, and none was found"),
        ({"java": "echo 'java version \"1.8.0_1\"' >&2"}, "is Java 8"),
        ({"java": JAVA_17}, "`mvn` was not found"),
        ({"java": JAVA_17, "mvn": "exit 1"}, "Maven could not download Neo4j"),
    ],
)
def test_a_missing_program_gets_a_remedy(home, tmp_path, monkeypatch, scripts, words):
    only_on_path(monkeypatch, tmp_path / "bin", **scripts)
    monkeypatch.setattr("sitewalk.neo4j_server.jars.user_cache_path", lambda _: tmp_path / "cache")
    for _ in range(2):
        with pytest.raises(sitewalk.SitewalkError, match=words):
            start(home)


def test_someone_elses_neo4j_folder_is_not_overwritten(home):
    (home / "conf").mkdir(parents=True)
    (home / "conf" / "neo4j.conf").write_text("mine")
    with pytest.raises(sitewalk.InputError, match="not sitewalk's"):
        start(home)
    assert (home / "conf" / "neo4j.conf").read_text() == "mine"


def test_local_settings_override_ours(home):
    own = Home(home)
    own.conf.mkdir(parents=True)
    (own.conf / "local.conf").write_text(
        "\ufeff# More room\r\nserver.memory.heap.max_size = 8g\r\n"
    )
    own.configure(Ports(), home)
    lines = (own.conf / "neo4j.conf").read_text("latin-1").splitlines()
    assert [line for line in lines if "heap" in line] == ["server.memory.heap.max_size=8g"]
