"""Passages as Chunk nodes, under Neo4j's own full-text and vector indexes."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from sitewalk.store.batches import batched
from sitewalk.store.neo4j.connection import Connection
from sitewalk.store.passages.protocol import Entry, IndexedPage

_PAGES_AT_ONCE = 500


class Neo4jIndex:
    def __init__(self, server: Connection) -> None:
        self._server = server

    def states(self) -> dict[str, bytes]:
        return dict(self._server.read("passages/states"))

    def stamps(self, urls: Sequence[str]) -> dict[str, str]:
        return dict(self._server.read("passages/stamps", urls=list(urls)))

    def replace(self, pages: Sequence[IndexedPage]) -> None:
        rows = [
            {"url": url, "stamp": stamp, "chunks": [_properties(entry) for entry in entries]}
            for url, stamp, entries in sorted(pages)
        ]
        self._writer.write("passages/replace", rows=rows)

    def finish(self, home: str, urls: Collection[str], state: bytes | None) -> None:
        left = [url for (url,) in self._server.read("passages/left", site=home)]
        for batch in batched(left, _PAGES_AT_ONCE):
            self._writer.write("passages/delete", urls=batch)
        self._writer.write("passages/save_state", site=home, state=state)

    def size(self) -> int:
        return int(self._server.read("passages/size")[0][0])

    def counts(self, words: Sequence[Sequence[str]], *, in_sample: bool) -> list[int]:
        narrowed = "+sampled:yes " if in_sample else ""
        queries = [f"{narrowed}+terms:{_any_of(terms)}" for terms in words]
        return [count for (count,) in self._server.read("passages/counts", queries=queries)]

    def matches(self, terms: Sequence[str], home: str | None, most: int) -> list[Entry]:
        wanted = _any_of(terms)
        query = f"title_terms:{wanted} heading_terms:{wanted} link_terms:{wanted} terms:{wanted}^2"
        name = "passages/matches_in_site" if home else "passages/matches"
        return self.entries(self._ids(name, query=query, site=home, most=most))

    def use_encoder(self, name: str, dimensions: int) -> None:
        if self._server.read("passages/encoder") != [[name]]:
            self._writer.write("passages/drop_vector_index")
            self._writer.write("passages/clear_vectors")
            self._writer.create("passages/vector_index", dimensions=dimensions)
            self._writer.write("passages/save_encoder", name=name)

    def without_vectors(self, home: str | None) -> list[str]:
        return self._ids("passages/without_vectors", site=home)

    def entries(self, ids: Sequence[str]) -> list[Entry]:
        rows = self._server.read("passages/entries", ids=list(ids), fields=list(Entry._fields))
        return [Entry(*values) for (values,) in rows]

    def save_vectors(self, by_id: Mapping[str, Sequence[float]]) -> None:
        self._writer.write("passages/save_vectors", rows=[[*row] for row in sorted(by_id.items())])

    def nearest(self, vector: Sequence[float], home: str | None, most: int) -> list[str]:
        # The index cannot be narrowed to a site. And a user's own may stand in the place of ours.
        is_indexed = home is None and self._server.read("passages/has_vector_index") == [[True]]
        name = "passages/nearest" if is_indexed else "passages/nearest_exactly"
        return self._ids(name, vector=list(vector), site=home, most=most)

    def close(self) -> None:
        """The store owns the connection."""

    @cached_property
    def _writer(self) -> Connection:
        self._server.create("passages/schema")
        return self._server

    def _ids(self, name: str, **parameters: object) -> list[str]:
        return [found for (found,) in self._server.read(name, **parameters)]


def _properties(entry: Entry) -> dict[str, object]:
    own = {"headings": list(entry.headings), "sampled": "yes" if entry.is_sampled else None}
    return entry._asdict() | own


def _any_of(terms: Sequence[str]) -> str:
    return "(" + " ".join(f'"{term}"' for term in terms) + ")"
