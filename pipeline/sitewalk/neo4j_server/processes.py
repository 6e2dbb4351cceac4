"""Finds this user's local servers by their command lines: a saved process id can be reused."""

from collections.abc import Iterator
from contextlib import suppress

import psutil

from sitewalk.neo4j_server.home import Home

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
HOME_MARK = "-Dsitewalk.home="


def process_of(home: Home) -> psutil.Process | None:
    return next((process for own, process in _servers() if own.folder == home.folder), None)


def home_serving(bolt_port: int) -> Home | None:
    return next((home for home, _ in _servers() if home.ports.bolt == bolt_port), None)


def _servers() -> Iterator[tuple[Home, psutil.Process]]:
    user = _user(psutil.Process())
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            words = process.cmdline()
            if (
                MAIN_CLASS in words[2:]
                and words[1].startswith(HOME_MARK)
                and _user(process) == user
            ):
                yield Home(words[1].removeprefix(HOME_MARK)), process


def _user(process: psutil.Process) -> object:
    return process.uids().real if psutil.POSIX else process.username()
