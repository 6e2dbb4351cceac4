"""Shows a running crawl's pages and links in the graph, so that one can watch it grow."""

import logging
import threading
from collections.abc import Sequence
from functools import partial

from sitewalk.content.template import SAMPLE, Template, learn_template
from sitewalk.errors import SitewalkError
from sitewalk.store.codec import unpack_page
from sitewalk.store.neo4j.connection import Connection
from sitewalk.store.neo4j.page_links import PAGES_AT_ONCE, Reading, write_links

logger = logging.getLogger(__name__)

_SECONDS_APART = 1.0


class Preview:
    """It adds only pages that the graph lacks, and saving the site then has less to write."""

    def __init__(self, server: Connection) -> None:
        self._server = server
        self._urls: list[str] = []
        self._thread: threading.Thread | None = None
        self._is_stopping = threading.Event()
        self._template, self._learnt_from = Template(), 0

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
            self._thread, self._urls, self._learnt_from = None, [], 0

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
        self._learn(fresh[-SAMPLE // 2 :])
        write = partial(write_links, urls=fresh, reading=Reading(self._template, is_final=False))
        while fresh:
            del fresh[: self._server.transact(write)]
        # A page whose answer is still on its way to the server has another turn.
        self._urls[: len(urls)] = [url for url in urls if url not in states]

    def _learn(self, urls: list[str]) -> None:
        """A guess at the template. Saving the site corrects the links that it got wrong."""
        if len(urls) > 2 * self._learnt_from:
            rows = self._server.read("fetches", urls=urls, with_bodies=False)
            self._template = learn_template(unpack_page(page) for _, _, page, _ in rows if page)
            self._learnt_from = len(urls)
