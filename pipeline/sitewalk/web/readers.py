"""Reads responses on the machine's other cores, once there are enough to repay the start-up."""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from msgspec import msgpack

from sitewalk.web.compression import Packed, pack
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.limits import MB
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
    """Each thread talks to a process of its own.

    These end when their pipe closes. The workers of multiprocessing and of loky outlive a kill, and
    loky's cost the crawl's own process over twice as much for each page.
    """

    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self.count = min(cores, _MOST_PROCESSES)
        self._threads = ThreadPoolExecutor(self.count) if cores > 1 else None
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._bytes_read = 0
        self._starting: list[Future[list[Answer]]] = []

    def submit(self, responses: Sequence[Response]) -> Future[list[Answer]]:
        size = sum(len(response.body) for response in responses)
        self._bytes_read += size
        if self._threads and not self._starting and self._bytes_read > _WARM_UP_BYTES:
            self._starting = [
                self._threads.submit(self._read_elsewhere, [_FIRST_PAGE]) for _ in range(self.count)
            ]
        is_ready = any(starting.done() for starting in self._starting)
        is_worth_sending = is_ready and size > _WORTH_SENDING_BYTES
        if self._threads and (is_worth_sending or any(map(is_slow, responses))):
            return self._threads.submit(self._read_elsewhere, responses)
        done: Future[list[Answer]] = Future()
        done.set_result([_read(response) for response in responses])
        return done

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.kill()
            with suppress(OSError):
                process.communicate()

    def _read_elsewhere(self, responses: Sequence[Response]) -> list[Answer]:
        try:
            process = getattr(self._own, "process", None) or self._start()
            assert process.stdin and process.stdout
            pickle.dump(responses, process.stdin)
            process.stdin.flush()
            answers = _decode_answers(pickle.load(process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._own.process = None
            return [_read(response) for response in responses]
        return [(fetch, Packed(body)) for fetch, body in answers]

    def _start(self) -> subprocess.Popen[bytes]:
        search_path = os.pathsep.join(filter(None, sys.path))
        process = self._own.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the crawl to handle.
            pipesize=MB,
        )
        self._processes.append(process)
        return process


def is_slow(response: Response) -> bool:
    return response.wants_documents and response.body.startswith(b"%PDF")


def _read(response: Response) -> Answer:
    try:
        fetch, body = read_response(response)
        return fetch, Packed(pack(body)) if fetch.page else b""
    except Exception as error:  # One odd page must not end a night's crawl.
        logger.debug("Cannot read %s", response.url, exc_info=True)
        detail = f"reading it failed with {type(error).__name__}"
        return Fetch(url=response.url, outcome=Outcome.UNREADABLE, detail=detail), b""


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(5)  # The crawl itself has one core at most, and must not wait for it.
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        responses = pickle.load(sys.stdin.buffer)
        answers = [(fetch, memoryview(body)) for fetch, body in map(_read, responses)]
        pickle.dump(msgpack.encode(answers), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
