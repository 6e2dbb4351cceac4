"""Shows a running crawl's pages and links in the graph, so that one can watch it grow."""

import logging
import threading
from collections.abc import Sequence
from functools import partial

from sitewalk.errors import SitewalkError
from sitewalk.store.neo4j.connection import Connection
from sitewalk.store.neo4j.page_links import PAGES_AT_ONCE, write_links

logger = logging.getLogger(__name__)

_SECONDS_APART = 1.0


class Preview:
    """It adds only pages that the graph lacks, and saving the site then has less to write."""

    def __init__(self, server: Connection) -> None:
        self._server = server
        self._urls: list[str] = []
        self._thread: threading.Thread | None = None
        self._is_stopping = threading.Event()

    def add(self, urls: Sequence[str]) -> None:
        self._urls += urls
        if self._thread is None:
            self._is_stopping.clear()
            self._thread = threading.Thread(target=self._run, name="sitewalk-preview", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """What still waits is dropped: its site is about to be saved, or never will be."""
        if self._thread:
            self._is_stopping.set()
            self._thread.join()
            self._thread, self._urls = None, []

    def _run(self) -> None:
        while not self._is_stopping.wait(0 if len(self._urls) > PAGES_AT_ONCE else _SECONDS_APART):
            if urls := self._urls[:PAGES_AT_ONCE]:
                try:
                    self._show(urls)
                except SitewalkError as error:  # The crawl meets the same cause, and reports it.
                    logger.debug("The graph is behind the crawl: %s", error)
                    return

    def _show(self, urls: list[str]) -> None:
        states = dict(self._server.read("is_linked", urls=urls))
        fresh = sorted(url for url, is_linked in states.items() if not is_linked)
        while fresh:
            del fresh[: self._server.transact(partial(write_links, urls=fresh, aliases={}))]
        # A page whose answer is still on its way to the server has another turn.
        self._urls[: len(urls)] = [url for url in urls if url not in states]
