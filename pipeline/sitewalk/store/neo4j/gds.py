"""The component and PageRank inside the server, by Graph Data Science."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from sitewalk.errors import SitewalkError, missing_extra
from sitewalk.ranking import DAMPING
from sitewalk.store.cypher import load
from sitewalk.store.neo4j.connection import Connection

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Gds:
    def __init__(self, server: Connection, home: str) -> None:
        try:
            from graphdatascience import GraphDataScience
        except ImportError as error:
            raise missing_extra("gds", "--engine gds") from error
        if server.read("has_gds") != [[True]]:
            raise SitewalkError(
                f"Neo4j at {server.login.uri} lacks the Graph Data Science plugin.\n"
                "Install it there, or leave out --engine gds."
            )
        self._server, self._home = server, home
        with server.explained():
            self._client = GraphDataScience(
                server.driver, database=server.login.database, arrow=False, show_progress=False
            )

    def component(self) -> list[str]:
        with self._projected("gds_project_site", site=self._home) as graph:
            found = self._client.scc.stream(graph)
        urls = [url for (url,) in self._server.read("gds_urls", nodes=found["nodeId"].tolist())]
        component_of = dict(zip(urls, found["componentId"], strict=True))
        return sorted(url for url in urls if component_of[url] == component_of[self._home])

    def page_rank(self, shares: "csr_array") -> list[float]:
        """The scores of a component, given each link's share of its source's rank."""
        if shares.nnz == 0:
            return [1.0]
        rows = [slice(*ends) for ends in pairwise(shares.indptr)]
        with self._projected(
            "gds_project_shares",
            targets=[shares.indices[row].tolist() for row in rows],
            shares=[shares.data[row].tolist() for row in rows],
        ) as graph:
            ranked = self._client.page_rank.stream(
                graph,
                damping_factor=DAMPING,
                relationship_weight_property="share",
                # Its defaults stop 0.1 short of the answer.
                max_iterations=300,
                tolerance=1e-12,
            )
        return list(ranked.sort_values("nodeId")["score"])

    @contextmanager
    def _projected(self, query: str, **parameters: object) -> Iterator[Any]:
        name = f"sitewalk-{uuid.uuid4().hex}"
        with self._server.explained():
            try:
                self._client.graph.project.cypher(load(query, "neo4j"), name=name, **parameters)
                yield self._client.graph.get(name)
            finally:
                self._client.graph.drop(name, fail_if_missing=False)
