"""URLs as the walk compares them. A *spot* is `a.test/lab` for every spelling of that page."""

import re
import sys
from functools import lru_cache

from sitewalk.web.urls import hostname, place, registered_domain, without_index

_FILE_ENDING = re.compile(r"\.(?:[a-z]{2,5}|php\d)$", re.I)
_DEEPEST = 8


@lru_cache(maxsize=16_384)
def spot(url: str) -> str:
    return sys.intern(place(without_index(url)).removesuffix("/"))


def steps_to(url: str) -> list[str]:
    """The host and the directories that hold `url`. `/lab` counts as the directory `/lab/`."""
    host, *names = place(url).partition("?")[0].split("/")
    if _FILE_ENDING.search(names[-1]) and not names[-1].startswith(("~", "@")):
        names.pop()
    return [host, *(names[: names.index("")] if "" in names else names)[:_DEEPEST]]


def is_within(location: str, prefix: str) -> bool:
    """Whether a spot is at or below the spot `prefix`, or has the parameter that it ends in."""
    if "?" in prefix:
        (script, _, parameter), (path, _, query) = prefix.partition("?"), location.partition("?")
        return path == script and parameter in query.split("&")
    return location.startswith(prefix) and location[len(prefix) : len(prefix) + 1] in "/?"


def host_of(location: str) -> str:
    return location.partition("/")[0]


def domain_of(location: str) -> str:
    return registered_domain(hostname(f"http://{host_of(location)}/"))
