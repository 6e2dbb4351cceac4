"""The order in which a site's URLs are fetched, which matters when a limit cuts the crawl short."""

import heapq
from collections import deque
from typing import Protocol

from sitewalk.boundary.guided.places import spot

_LEVELS = 4


class Frontier(Protocol):
    """A URL may be pushed again after it was popped, if the walk held it back meanwhile."""

    def push(self, url: str) -> None: ...

    def pop(self) -> str | None:
        """None while no URL is due. The walk asks again after each answer."""


def plain_frontier(seed_is_home: bool) -> Frontier:
    return NearestFrontier() if seed_is_home else SpreadFrontier()


class SpreadFrontier:
    """Hosts and directories take turns, so that a large one cannot crowd out the rest.

    A directory's own pages, among them the front pages of those below, get every other turn.
    """

    def __init__(self) -> None:
        self._urls: deque[str] = deque()
        self._branches: dict[str, SpreadFrontier] = {}
        self._turns: deque[str] = deque()
        self._is_own_turn = False

    def push(self, url: str) -> None:
        node = self
        host, *names = spot(url).partition("?")[0].split("/")
        for name in [host, *names[:-1]][:_LEVELS]:
            if name not in node._branches:
                node._branches[name] = SpreadFrontier()
                node._turns.append(name)
            node = node._branches[name]
        node._urls.append(url)

    def pop(self) -> str | None:
        self._is_own_turn = not self._is_own_turn
        if self._urls and (self._is_own_turn or not self._turns):
            return self._urls.popleft()
        if not self._turns:
            return None
        name = self._turns.popleft()
        branch = self._branches[name]
        url = branch.pop()
        if branch._turns or branch._urls:
            self._turns.append(name)
        else:
            del self._branches[name]
        return url


class NearestFrontier:
    """In the order in which URLs were first seen, which puts those nearest to the seed first."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []

    def push(self, url: str) -> None:
        heapq.heappush(self._heap, (self._places.setdefault(url, len(self._places)), url))

    def pop(self) -> str | None:
        return heapq.heappop(self._heap)[1] if self._heap else None
