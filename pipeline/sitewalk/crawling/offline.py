"""Answers a fleet's requests from archives, in a plain loop: no engine and no connection."""

from collections.abc import Callable

from sitewalk.crawling.fleet import Fleet
from sitewalk.web.archives import Archive


class OfflineDriver:
    def __init__(self, fleet: Fleet, archive: Archive | None = None) -> None:
        self._fleet = fleet
        self._archive = archive or Archive(fleet.options.archives)

    def run_until(self, has_news: Callable[[], bool]) -> None:
        fleet = self._fleet
        fleet.advance()
        while fleet.requests and not has_news():
            wants = [fleet.requests.popleft() for _ in range(len(fleet.requests))]
            fleet.receive([self._archive.fetch(want.url) for want in wants])
            fleet.advance()

    def close(self) -> None:
        self._archive.close()
