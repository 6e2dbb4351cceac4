"""Runs functions on the machine's other cores."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from sitewalk.web.limits import MB

T = TypeVar("T")
U = TypeVar("U")
_BATCHES_AHEAD = 16


class Processes:
    """Each thread talks to a process of its own, which it starts on first use.

    These end when their pipe closes. The workers of multiprocessing and of loky outlive a kill, and
    loky's cost the caller's own process over twice as much for each job.
    """

    def __init__(self, most: int, *, niceness: int = 0) -> None:
        self._niceness = niceness
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self.count = min(cores, most)
        self._threads = ThreadPoolExecutor(self.count)
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []

    def submit(self, job: Callable[..., T], *arguments: Any, then: Callable[[T], U]) -> Future[U]:
        """`then` runs in this process. So does the job if the other fails, so its error is seen."""
        return self._threads.submit(lambda: then(self._run_elsewhere(job, arguments)))

    def map(self, job: Callable[..., list[T]], batches: Iterable[Any], *rest: Any) -> Iterator[T]:
        """The results of `job(batch, *rest)` in order, with only a few batches in memory."""
        out: deque[Future[list[T]]] = deque()
        for batch in batches:
            out.append(self.submit(job, batch, *rest, then=list))
            if len(out) > _BATCHES_AHEAD * self.count:
                yield from out.popleft().result()
        while out:
            yield from out.popleft().result()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.kill()
            with suppress(OSError):
                process.communicate()

    def _run_elsewhere(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            process = getattr(self._own, "process", None) or self._start()
            assert process.stdin and process.stdout
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            result: T = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._own.process = None
            return function(*arguments)
        return result

    def _start(self) -> subprocess.Popen[bytes]:
        search_path = os.pathsep.join(filter(None, sys.path))
        process = self._own.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(self._niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the caller to handle.
            pipesize=MB,
        )
        self._processes.append(process)
        return process


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    gc.set_threshold(50_000)  # A job makes a great many objects, and hardly any cycles.
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        function, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(function(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
