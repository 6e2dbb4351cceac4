"""Starts and stops a local server."""

import http.client
import logging
import os
import socket
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
from filelock import FileLock

from sitewalk.errors import InputError, SitewalkError
from sitewalk.neo4j_server.home import Home, Ports, write_privately
from sitewalk.neo4j_server.jars import neo4j_jars
from sitewalk.neo4j_server.java import find_java
from sitewalk.neo4j_server.processes import HOME_MARK, MAIN_CLASS, process_of

logger = logging.getLogger(__name__)

# After a kill, a large graph takes minutes to recover.
_START_SECONDS = 900
_STOP_SECONDS = 120
_POLL_SECONDS = 0.2
_OPENED = ("java.nio", "java.io", "sun.nio.ch")


def start(home: Home, bolt_port: int | None = None, http_port: int | None = None) -> None:
    """Return once the server answers. One that is running already is left as it is."""
    for flag, port in (("--bolt-port", bolt_port), ("--http-port", http_port)):
        if port is not None and not 0 < port < 65536:
            raise InputError(f"{flag} must be between 1 and 65535, not {port}.")
    home.create()
    with FileLock(home.folder / "start.lock"):
        ports = Ports(bolt_port or home.ports.bolt, http_port or home.ports.http)
        process = process_of(home)
        if process and ports != home.ports:
            logger.warning("Neo4j is running on other ports. Stop it first to change them.")
        _wait_until_ready(home, process or _launch(home, ports))


def stop(home: Home) -> None:
    if process := process_of(home):
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            deadline = time.monotonic() + _STOP_SECONDS
            while _is_alive(process):
                if time.monotonic() > deadline:
                    process.kill()  # What was committed is in its log, and is recovered.
                time.sleep(_POLL_SECONDS)


def _launch(home: Home, ports: Ports) -> psutil.Process:
    _check_free(ports)
    java = find_java()
    jars = neo4j_jars()
    settings = home.configure(ports, jars / "plugins")
    # Graph Data Science is found in plugins/, but works only if it is on the class path too.
    class_path = os.pathsep.join(str(jars / folder / "*") for folder in ("lib", "plugins"))
    options = ["-cp", class_path, *(f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in _OPENED)]
    if not home.has_login:
        _set_password(home, [java, *options])
    logger.info("Starting Neo4j in %s", home.folder)
    command = [java, f"{HOME_MARK}{home.folder}", f"-Xmx{settings['server.memory.heap.max_size']}"]
    command += [
        "-XX:+UseParallelGC",
        *options,
        MAIN_CLASS,
        f"--home-dir={home.folder}",
        f"--config-dir={home.conf}",
    ]
    with home.log.open("wb") as log:
        return psutil.Popen(
            command,
            cwd=home.folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )


def _set_password(home: Home, java: list[str]) -> None:
    # In a file of arguments, the password stays out of the list of processes.
    arguments = home.folder / "arguments"
    tool = "org.neo4j.cli.AdminTool dbms set-initial-password"
    write_privately(arguments, f"{tool} {home.new_password()}")
    try:
        with home.log.open("wb") as log:
            subprocess.run(
                [*java, "-XX:TieredStopAtLevel=1", f"@{arguments.name}"],
                cwd=home.folder,
                env=os.environ | {"NEO4J_HOME": str(home.folder), "NEO4J_CONF": str(home.conf)},
                stdout=log,
                stderr=log,
            )
    finally:
        arguments.unlink()
    if not home.has_login:
        raise _failure(home.log)


def _check_free(ports: Ports) -> None:
    if ports.bolt == ports.http:
        raise InputError("--bolt-port and --http-port must differ.")
    for name, port in ports._asdict().items():
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError as error:
            raise SitewalkError(
                f"Cannot start Neo4j: port {port} is in use, or not yours to open.\n"
                f"Stop what holds it, or choose another: sitewalk neo4j start --{name}-port N"
            ) from error


def _wait_until_ready(home: Home, process: psutil.Process) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while not _answers(home.ports.http):
        if not _is_alive(process):
            raise _failure(home.log)
        if time.monotonic() > deadline:
            raise SitewalkError(f"Neo4j is still starting.\nWatch {home.log}, then run this again.")
        time.sleep(_POLL_SECONDS)


def _answers(http_port: int) -> bool:
    """The web server is the last part to start."""
    with closing(http.client.HTTPConnection("127.0.0.1", http_port, timeout=5)) as connection:
        try:
            connection.request("GET", "/", headers={"Accept": "application/json"})
            return b"neo4j_version" in connection.getresponse().read()
        except (OSError, http.client.HTTPException):
            return False


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        # A zombie keeps its ports and locks until its last thread has ended.
        is_over = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return bool(process.is_running()) and not is_over
    return False


def _failure(log: Path) -> SitewalkError:
    return SitewalkError(f"Neo4j failed to start.\n{log} says why.")
