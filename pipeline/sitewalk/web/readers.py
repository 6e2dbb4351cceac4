"""Reads responses on the machine's other cores, once there are enough to repay the start-up."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future

from msgspec import msgpack

from sitewalk.web.compression import Packed, pack
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.limits import MB
from sitewalk.web.processes import Processes
from sitewalk.web.responses import read_response

logger = logging.getLogger(__name__)

Answer = tuple[Fetch, bytes]
"""A page's body comes packed for the store, since that too is work for another core."""

_WARM_UP_BYTES = MB // 4
_WORTH_SENDING_BYTES = 1_000
_MOST_PROCESSES = 4  # The crawl's own process cannot feed more.
_FIRST_PAGE = Response("http://a.invalid/", 200, {}, b"<html>So that all is imported")
# Pages cross four times as fast in MessagePack. Pickle only marks where a message ends.
_decode_answers = msgpack.Decoder(list[Answer]).decode


class Readers:
    def __init__(self) -> None:
        # The crawl itself has one core at most, and must not wait for it.
        self._processes = Processes(_MOST_PROCESSES, niceness=5)
        self.count = self._processes.count
        self._bytes_read = 0
        self._starting: list[Future[list[Answer]]] = []

    def submit(self, responses: Sequence[Response]) -> Future[list[Answer]]:
        size = sum(len(response.body) for response in responses)
        self._bytes_read += size
        if self.count > 1 and not self._starting and self._bytes_read > _WARM_UP_BYTES:
            self._starting = [self._read_elsewhere([_FIRST_PAGE]) for _ in range(self.count)]
        is_ready = any(starting.done() for starting in self._starting)
        is_worth_sending = is_ready and size > _WORTH_SENDING_BYTES
        if self.count > 1 and (is_worth_sending or any(map(is_slow, responses))):
            return self._read_elsewhere(responses)
        done: Future[list[Answer]] = Future()
        done.set_result([_read(response) for response in responses])
        return done

    def close(self) -> None:
        self._processes.close()

    def _read_elsewhere(self, responses: Sequence[Response]) -> Future[list[Answer]]:
        return self._processes.submit(_read_all, responses, then=_decoded)


def is_slow(response: Response) -> bool:
    return response.wants_documents and response.body.startswith((b"%PDF", b"PK"))


def _read(response: Response) -> Answer:
    try:
        fetch, body = read_response(response)
        return fetch, Packed(pack(body)) if fetch.page else b""
    except Exception as error:  # One odd page must not end a night's crawl.
        logger.debug("Cannot read %s", response.url, exc_info=True)
        detail = f"reading it failed with {type(error).__name__}"
        return Fetch(url=response.url, outcome=Outcome.UNREADABLE, detail=detail), b""


def _read_all(responses: Sequence[Response]) -> bytes:
    return msgpack.encode([(fetch, memoryview(body)) for fetch, body in map(_read, responses)])


def _decoded(answers: bytes) -> list[Answer]:
    return [(fetch, Packed(body)) for fetch, body in _decode_answers(answers)]
