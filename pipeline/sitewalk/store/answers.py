"""Reading stored answers on either back end: around damage, and by today's parser."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple, TypeVar

from sitewalk.store.batches import batched
from sitewalk.store.codec import DamageError, pack_page, unpack_answer, unpack_body, unpack_page
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import PARSER, Page
from sitewalk.web.processes import Processes

logger = logging.getLogger(__name__)

T = TypeVar("T")
_AT_ONCE = 200
_SENT_AT_ONCE = 50
_WORTH_PROCESSES = 3_000
_MOST_PROCESSES = 4


class Row(NamedTuple):
    url: str
    answer: bytes
    page: bytes | None
    body: bytes | None


class StoredAnswers(ABC):
    def __init__(self) -> None:
        self._damaged: set[str] = set()

    @abstractmethod
    def _rows(self, urls: list[str], *, with_bodies: bool) -> list[Row]: ...

    @abstractmethod
    def _earlier(self, url: str) -> tuple[bytes, bytes] | None:
        """The parsed page and the body that a later answer has replaced."""

    @abstractmethod
    def _replace_pages(self, changes: list[tuple[str, bytes, bytes]]) -> None:
        """For each URL, put the second page in place of the first, if the store can be written."""

    def fetches(self, urls: Collection[str], *, checking_bodies: bool = False) -> dict[str, Fetch]:
        found = {}
        for batch in batched(urls, _AT_ONCE):
            rows = self._rows(batch, with_bodies=checking_bodies)
            pages = self._pages_in(rows)
            for row in rows:
                fetch = self._whole(row.url, unpack_answer, row.answer)
                if fetch and fetch.outcome is Outcome.PAGE:
                    fetch.page = pages.get(row.url)
                    is_lost = checking_bodies and self._body_in(row) is None
                    fetch = None if is_lost or fetch.page is None else fetch
                if fetch:
                    found[row.url] = fetch
        return found

    def pages(self, urls: Iterable[str]) -> Iterator[Page]:
        for batch in batched(urls, _AT_ONCE):
            pages = self._pages_in(self._rows(batch, with_bodies=False))
            yield from (pages[url] for url in batch if url in pages)

    def read_pages(self, read: Callable[[Page], T], urls: Sequence[str]) -> Iterator[T]:
        with closing(Processes(_MOST_PROCESSES)) as processes:
            if processes.count == 1 or len(urls) < _WORTH_PROCESSES:
                yield from map(read, self.pages(urls))
                return
            batches = map(self._packed_pages, batched(urls, _SENT_AT_ONCE))
            for url, found in zip(urls, processes.map(_read_all, batches, read), strict=True):
                yield from found or map(read, self.pages([url]))

    def body(self, url: str) -> bytes | None:
        return next(map(self._body_in, self._rows([url], with_bodies=True)), None)

    def bodies(self, urls: Sequence[str]) -> dict[str, tuple[str, bytes]]:
        found = {}
        for row in self._rows(list(urls), with_bodies=True):
            fetch, body = self._whole(row.url, unpack_answer, row.answer), self._body_in(row)
            if body is not None:
                found[row.url] = fetch.content_type if fetch else "", body
        return found

    def earlier_body(self, url: str, digest: str) -> bytes | None:
        page, body = self._earlier(url) or (None, None)
        earlier = self._whole(url, unpack_page, page)
        return self._whole(url, unpack_body, body) if earlier and earlier.digest == digest else None

    def _packed_pages(self, urls: list[str]) -> list[bytes | None]:
        packed = {row.url: row.page for row in self._rows(urls, with_bodies=False)}
        return [packed.get(url) for url in urls]

    def _body_in(self, row: Row) -> bytes | None:
        return self._whole(row.url, unpack_body, row.body)

    def _pages_in(self, rows: list[Row]) -> dict[str, Page]:
        pages = {r.url: page for r in rows if (page := self._whole(r.url, unpack_page, r.page))}
        if dated := [url for url, page in pages.items() if page.parser < PARSER]:
            pages |= self._parse_again(dated)
        return pages

    def _parse_again(self, urls: list[str]) -> dict[str, Page]:
        from sitewalk.web.html import parse_again

        pages, changes = {}, []
        for row in self._rows(urls, with_bodies=True):
            fetch, body = self._whole(row.url, unpack_answer, row.answer), self._body_in(row)
            if fetch and row.page and body is not None:
                page = pages[row.url] = parse_again(unpack_page(row.page), body, fetch.content_type)
                changes.append((row.url, row.page, pack_page(page)))
        self._replace_pages(changes)
        return pages

    def _whole(self, url: str, unpack: Callable[[bytes], T], packed: bytes | None) -> T | None:
        try:
            return None if packed is None else unpack(packed)
        except DamageError:
            if url not in self._damaged:
                self._damaged.add(url)
                logger.warning(
                    "The stored copy of %s is damaged. `crawl --refresh` fetches it again.", url
                )
            return None


def _read_all(batch: list[bytes | None], read: Callable[[Page], T]) -> list[list[T]]:
    """Nothing for a page that is missing, damaged or dated, since the store must see to that."""
    results: list[list[T]] = []
    for packed in batch:
        results.append([])
        with suppress(DamageError):
            if packed and (page := unpack_page(packed)).parser >= PARSER:
                results[-1].append(read(page))
    return results
