"""Answers requests from archives, in a plain loop: no engine and no connection."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Fleet
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch, Response
from sitewalk.web.limits import MB
from sitewalk.web.readers import Answer, Readers

if TYPE_CHECKING:
    from sitewalk.crawling.rendering.archived import ArchiveRenderer

_BATCH = 16
_BATCHES_AHEAD = 8


class OfflineDriver:
    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        options = fleet.options
        self._archive = Archive(options.archives, documents=options.documents, base=options.base)
        fleet.archived = self._archive.saved_pages()
        self._reading = _ReadAhead(self._archive)
        self._askers: dict[str, Crawl] = {}
        self._renderer: ArchiveRenderer | None = None

    def run_until(self, has_news: Callable[[], bool]) -> None:
        fleet = self._fleet
        fleet.advance()
        while (fleet.requests or self._reading.is_busy) and not has_news():
            fleet.receive(self._rendered(self._reading.next_answers(self._wanted())))
            fleet.advance()

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self._reading.close()
        self._archive.close()

    def _rendered(self, answers: list[Answer]) -> list[Answer]:
        """Each answer, or what a browser makes of it if its crawl asks for that."""
        served, due = [], []
        for answer in answers:
            crawl = self._askers.pop(answer[0].url)
            if crawl.rendering.is_due(answer[0]):
                due.append((crawl, answer))
            else:
                served.append(answer)
        if not due:
            return served
        from sitewalk.crawling.rendering.archived import ArchiveRenderer

        self._renderer = self._renderer or ArchiveRenderer(self._archive, self._reading.readers)
        return served + self._renderer.render(due)

    def _wanted(self) -> Iterator[str]:
        while self._fleet.requests:
            want = self._fleet.requests.popleft()
            self._archive.reads_documents = want.crawl.options.documents
            self._askers[want.url] = want.crawl
            yield want.url


def read_all(archive: Archive, urls: Iterable[str]) -> Iterator[list[Answer]]:
    """The answers in batches, read on all cores."""
    remaining = iter(urls)
    with closing(_ReadAhead(archive)) as reading:
        while answers := reading.next_answers(remaining):
            yield answers


class _ReadAhead:
    """Keeps the reader processes supplied with an archive's responses."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.readers = Readers()
        self._batches: deque[tuple[list[Answer], Future[list[Answer]]]] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self._batches)

    def next_answers(self, urls: Iterator[str]) -> list[Answer]:
        """Starts on as many of `urls` as there is room for, and waits for the oldest batch."""
        while len(self._batches) < _BATCHES_AHEAD and self._start_batch(urls):
            pass
        if not self._batches:
            return []
        absent, answers = self._batches.popleft()
        return absent + answers.result()

    def close(self) -> None:
        self.readers.close()

    def _start_batch(self, urls: Iterator[str]) -> bool:
        size = 0
        absent: list[Answer] = []
        responses: list[Response] = []
        for found in map(self._archive.response, islice(urls, _BATCH)):
            if isinstance(found, Fetch):
                absent.append((found, b""))
            else:
                responses.append(found)
                if (size := size + len(found.body)) >= 4 * MB:
                    break
        if absent or responses:
            self._batches.append((absent, self.readers.submit(responses)))
        return bool(absent or responses)
