"""The store protocol on a Neo4j server: the record's answers, and the graph's through Cypher."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from neo4j.exceptions import ClientError

from sitewalk.errors import InputError
from sitewalk.store.batches import batched
from sitewalk.store.hops import within_hops
from sitewalk.store.neo4j.connection import Connection
from sitewalk.store.neo4j.failures import first_line
from sitewalk.store.neo4j.login import Login
from sitewalk.store.neo4j.record import Record
from sitewalk.store.neo4j.values import plain
from sitewalk.store.passages.protocol import PassageIndex
from sitewalk.store.protocol import Access, Neighbourhood
from sitewalk.store.readonly import check_read_only, read_only_error

if TYPE_CHECKING:
    from sitewalk.store.neo4j.gds import Gds

_PAGES_AT_ONCE = 1_000


class Neo4jStore(Record):
    is_watched = True

    def __init__(self, login: Login, access: Access) -> None:
        super().__init__(Connection(login, access))
        self.name = login.uri

    def component(self, home: str) -> list[str]:
        self._catch_up(home)
        return sorted({home, *self._urls("component", site=home)})

    def links(self, home: str) -> Iterator[tuple[str, list[str]]]:
        self._catch_up(home)
        members = {decision.url for decision in self.decisions(home) if decision.in_site}
        for urls in batched(sorted(members), _PAGES_AT_ONCE):
            for url, targets in self._server.read("links", urls=urls):
                yield url, [target for target in targets.split() if target in members]

    def outside_links(self, home: str) -> list[tuple[str, str]]:
        self._catch_up(home)
        rows = self._server.read("outside_links", site=home)
        return sorted((source, target) for source, targets in rows for target in targets)

    def neighbours(self, url: str, hops: int = 1) -> Neighbourhood | None:
        self._catch_up()
        if self._server.read("has_page", url=url) != [[True]]:
            return None
        return Neighbourhood(
            within_hops(url, hops, lambda urls: self._urls("links_out", urls=urls)),
            within_hops(url, hops, lambda urls: self._urls("links_in", urls=urls)),
        )

    def query(self, cypher: str) -> list[dict[str, Any]]:
        check_read_only(cypher)
        self._catch_up()
        with self._server.session() as session:
            try:
                records = session.execute_read(lambda tx: list(tx.run(cypher)))
            except ClientError as error:
                if (error.code or "").endswith(("AccessMode", "Forbidden")):
                    raise read_only_error() from error
                raise InputError(f"The query failed: {first_line(error)}") from error
        return [plain(dict(record)) for record in records]

    def passages(self) -> PassageIndex:
        from sitewalk.store.passages.neo4j import Neo4jIndex
        from sitewalk.store.passages.sqlite import SqliteIndex, private_folder

        self._catch_up()
        if self._server.accepts_writes():
            return Neo4jIndex(self._server)
        return SqliteIndex(private_folder(self.name))

    def for_queries(self) -> AbstractContextManager["Neo4jStore"]:
        return nullcontext(self)

    def gds(self, home: str) -> "Gds":
        from sitewalk.store.neo4j.gds import Gds

        self._catch_up(home)
        return Gds(self._server, home)

    def close(self) -> None:
        try:
            self._preview.stop()
            self._outbox.flush()
        finally:
            self._server.close()

    def _urls(self, name: str, **parameters: object) -> list[str]:
        return [url for (urls,) in self._server.read(name, **parameters) for url in urls]
