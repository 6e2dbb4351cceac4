"""Answers on their way to the server. A thread sends them, so a crawl seldom waits for a commit."""

import threading
from collections.abc import Callable, Collection, Iterable

from sitewalk.store.answers import Row
from sitewalk.web.limits import MB

# Answers that come this close together share a commit.
_LINGER_SECONDS = 0.05
# However slow the server, a kill loses no more than this and the last batch given.
_MOST_WAITING = 48
_MOST_BYTES = 16 * MB


class Outbox:
    """A write-behind buffer. A failure to send is raised by the next call."""

    def __init__(self, send: Callable[[list[Row]], object]) -> None:
        self._send = send
        self._rows: list[Row] = []
        self._changed = threading.Condition()
        self._is_sending = self._is_awaited = False
        self._error: Exception | None = None

    def add(self, rows: Iterable[Row]) -> None:
        with self._changed:
            self._wait_for(lambda: len(self._rows) < _MOST_WAITING)
            self._rows += rows
            if self._rows and not self._is_sending:
                self._is_sending = True
                threading.Thread(target=self._send_all, name="sitewalk-outbox").start()

    def flush(self, urls: Collection[str] | None = None) -> None:
        """Wait until the server has every answer, or those for `urls`."""
        with self._changed:
            self._wait_for(lambda: not any(urls is None or row.url in urls for row in self._rows))

    def _wait_for(self, is_ready: Callable[[], bool]) -> None:
        if not is_ready():
            self._is_awaited = True
            self._changed.notify_all()
            self._changed.wait_for(is_ready)
            self._is_awaited = False
        if error := self._error:
            self._error = None
            raise error

    def _send_all(self) -> None:
        while rows := self._next_rows():
            error = None
            try:
                self._send(rows)
            except Exception as failure:
                error = failure
            with self._changed:
                del self._rows[: None if error else len(rows)]
                self._error = error
                self._changed.notify_all()

    def _next_rows(self) -> list[Row]:
        with self._changed:
            if self._rows:
                self._changed.wait_for(lambda: self._is_awaited, _LINGER_SECONDS)
            rows, size = [], 0
            for row in self._rows:
                if size < _MOST_BYTES:
                    rows.append(row)
                    size += len(row.page or b"") + len(row.body or b"")
            self._is_sending = bool(rows)
            return rows
