"""Kills a crawl at random moments, and checks that the same command then finishes it."""

import subprocess
import time
from typing import NamedTuple

import sitewalk
from tests.support.commands import BIN


class Trial(NamedTuple):
    kills: int
    is_same: bool
    fetched_again: int


def result_of(db):
    links = "MATCH (a:Page)-[:LINKS_TO]->(b:Page) RETURN a.url AS x, b.url AS y ORDER BY x, y"
    return (
        sitewalk.sites(db=db),
        sitewalk.pages(db=db, all=True),
        sitewalk.rank(db=db, top=0),
        sitewalk.query(links, db=db),
    )


def start_crawl(url, db, *flags, **settings):
    command = [BIN / "sitewalk", "crawl", url, "--db", db, "--delay", "0", "--json", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes, **settings)


def crawl_with_kills(server, db, expected, delays):
    """Run once for each delay and kill after it, then run to the end."""
    server.log.clear()
    kills = 0
    for delay in [*delays, None]:
        with start_crawl(server.url, db) as crawl:
            try:
                _, errors = crawl.communicate(timeout=delay)
                assert crawl.returncode == 0, errors
            except subprocess.TimeoutExpired:
                crawl.kill()
                kills += 1
    again = sum(count - 1 for path, count in server.asked.items() if path != "/robots.txt")
    return Trial(kills, result_of(db) == expected, again)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.005)
