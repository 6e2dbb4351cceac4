"""What can be checked of docker/ with no engine."""

import re

import yaml

from tests.support.commands import ROOT, run

DOCKER = ROOT / "docker"
SERVICES = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"]


def test_ports_are_on_loopback_and_no_password_is_built_in():
    ports = [port for service in SERVICES.values() for port in service.get("ports", ())]
    assert ports and all(port.startswith("127.0.0.1:") for port in ports)
    assert SERVICES["neo4j"]["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")


def test_the_server_knows_every_setting(neo4j_server):
    """One that it does not know stops it from starting."""
    names = SERVICES["neo4j"]["environment"].keys() - {"NEO4J_AUTH", "NEO4J_PLUGINS"}
    settings = {name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_") for name in names}
    assert settings and settings <= {row["name"] for row in neo4j_server.run("SHOW SETTINGS")}


def test_the_workers_command_exists():
    assert run(*SERVICES["worker"]["command"], "--help").returncode == 0


def test_the_image_copies_only_what_its_context_has_and_is_not_root():
    dockerfile = (DOCKER / "Dockerfile").read_text()
    copies = re.findall(r"^COPY (?!--from)(.+) \S+$", dockerfile, re.M)
    copied = {name for names in copies for name in names.split()}
    assert copied == set(re.findall("!(.+)", (DOCKER / "Dockerfile.dockerignore").read_text()))
    assert all((ROOT / name).exists() for name in copied)
    assert re.findall(r"^USER (.+)", dockerfile, re.M) == ["1000"]
