"""The part of the store protocol that keeps what was fetched, on nodes apart from the graph."""

from collections.abc import Sequence

from sitewalk.store.answers import Row, StoredAnswers
from sitewalk.store.codec import pack_fetch
from sitewalk.store.neo4j.connection import Connection
from sitewalk.store.neo4j.outbox import Outbox
from sitewalk.store.neo4j.preview import Preview
from sitewalk.store.protocol import StoredText
from sitewalk.web.fetch import Fetch


class Fetches(StoredAnswers):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._server = connection
        self._outbox = Outbox(self._send)
        self._preview = Preview(connection)

    def save_fetches(self, fetches: Sequence[tuple[Fetch, bytes]]) -> None:
        self._outbox.add([Row(fetch.url, *pack_fetch(fetch, body)) for fetch, body in fetches])

    def texts(self, urls: Sequence[str], *, with_documents: bool = True) -> list[StoredText]:
        self._outbox.flush(set(urls))
        rows = self._server.read("texts", urls=list(urls), with_documents=with_documents)
        return [StoredText(*row) for row in rows]

    def save_texts(self, texts: Sequence[StoredText]) -> None:
        self._outbox.flush({text.url for text in texts})
        with self._server.as_far_as_allowed():
            self._server.write("save_texts", rows=[list(text) for text in sorted(texts)])

    def preview(self, urls: Sequence[str]) -> None:
        self._preview.add(urls)

    def fetched_urls(self) -> list[str]:
        self._outbox.flush()
        return sorted(url for (url,) in self._server.read("fetched_urls"))

    def _rows(self, urls: list[str], *, with_bodies: bool) -> list[Row]:
        self._outbox.flush(set(urls))
        return [Row(*r) for r in self._server.read("fetches", urls=urls, with_bodies=with_bodies)]

    def _earlier(self, url: str) -> tuple[bytes, bytes] | None:
        self._outbox.flush({url})
        return next(((page, body) for page, body in self._server.read("earlier", url=url)), None)

    def _replace_pages(self, changes: list[tuple[str, bytes, bytes]]) -> None:
        with self._server.as_far_as_allowed():
            self._server.write("replace_pages", rows=[list(row) for row in sorted(changes)])

    def _send(self, rows: list[Row]) -> None:
        # Writers that lock in one order do not deadlock.
        ordered = sorted(rows, key=lambda row: row.url)
        self._server.write("save_fetches", rows=[list(row) for row in ordered])
