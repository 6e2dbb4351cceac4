"""Answers a fleet's requests from archives, in a plain loop: no engine and no connection."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from sitewalk.crawling.fleet import Fleet
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch, Response
from sitewalk.web.limits import MB
from sitewalk.web.readers import Answer, Readers

_BATCH = 16
_BATCHES_AHEAD = 8


class OfflineDriver:
    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self._archive = Archive(fleet.options.archives, documents=fleet.options.documents)
        self._readers = Readers()
        self._reading: deque[tuple[list[Answer], Future[list[Answer]]]] = deque()

    def run_until(self, has_news: Callable[[], bool]) -> None:
        fleet = self._fleet
        fleet.advance()
        while (fleet.requests or self._reading) and not has_news():
            while fleet.requests and len(self._reading) < _BATCHES_AHEAD:
                self._start_batch()
            absent, answers = self._reading.popleft()
            fleet.receive(absent + answers.result())
            fleet.advance()

    def close(self) -> None:
        self._readers.close()
        self._archive.close()

    def _start_batch(self) -> None:
        requests, size = self._fleet.requests, 0
        absent: list[Answer] = []
        responses: list[Response] = []
        while requests and len(responses) < _BATCH and size < 4 * MB:
            found = self._archive.response(requests.popleft().url)
            if isinstance(found, Fetch):
                absent.append((found, b""))
            else:
                responses.append(found)
                size += len(found.body)
        self._reading.append((absent, self._readers.submit(responses)))
