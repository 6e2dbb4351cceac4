"""The part of the store protocol that keeps what was fetched, on nodes apart from the graph."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from sitewalk.store.batches import batched
from sitewalk.store.codec import pack_fetch, unpack_fetch, unpack_page
from sitewalk.store.neo4j.connection import Connection, Rows
from sitewalk.store.neo4j.outbox import Outbox, Row
from sitewalk.web.compression import unpack
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page

_PAGES_AT_ONCE = 200


class Fetches:
    def __init__(self, connection: Connection) -> None:
        self._server = connection
        self._outbox = Outbox(self._send)

    def save_fetches(self, fetches: Sequence[tuple[Fetch, bytes]]) -> None:
        self._outbox.add([Row(fetch.url, *pack_fetch(fetch, body)) for fetch, body in fetches])

    def fetches(self, urls: Collection[str]) -> dict[str, Fetch]:
        rows = (row for batch in batched(urls, _PAGES_AT_ONCE) for row in self._read(batch))
        return {url: unpack_fetch(answer, page) for url, answer, page in rows}

    def pages(self, urls: Iterable[str]) -> Iterator[Page]:
        for batch in batched(urls, _PAGES_AT_ONCE):
            pages = {url: page for url, _, page in self._read(batch) if page}
            yield from (unpack_page(pages[url]) for url in batch if url in pages)

    def body(self, url: str) -> bytes | None:
        self._outbox.flush({url})
        return next((unpack(body) for (body,) in self._server.read("body", url=url) if body), None)

    def fetched_urls(self) -> list[str]:
        self._outbox.flush()
        return sorted(url for (url,) in self._server.read("fetched_urls"))

    def _read(self, urls: list[str]) -> Rows:
        self._outbox.flush(set(urls))
        return self._server.read("fetches", urls=urls)

    def _send(self, rows: list[Row]) -> None:
        # Writers that lock in one order do not deadlock.
        ordered = sorted(rows, key=lambda row: row.url)
        self._server.write("save_fetches", rows=[list(row) for row in ordered])
