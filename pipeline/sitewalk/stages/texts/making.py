"""Works out main texts, on all cores once there are enough to repay their start-up."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing

from sitewalk.content.text.packed import Job, Settings, pack_texts
from sitewalk.web.limits import MB
from sitewalk.web.processes import Processes

_WORTH_PROCESSES = 2 * MB
_BATCH_BYTES = MB // 4
_MOST_PROCESSES = 8

Made = tuple[bytes, bytes]


def make_texts(jobs: Iterable[Job], settings: Settings, count: int) -> Generator[Made, None, None]:
    """In order, with only a few pages in memory. `count` is about how many there are."""
    with closing(Processes(_MOST_PROCESSES)) as processes:
        out: deque[Future[list[Made]]] = deque()
        done = size = 0
        for batch in _batches(jobs):
            done, size = done + len(batch), size + sum(len(job.body) for job in batch)
            if not out and (processes.count == 1 or size * count < _WORTH_PROCESSES * done):
                yield from pack_texts(batch, settings)
                continue
            out.append(processes.submit(pack_texts, batch, settings, then=list))
            while len(out) > 8 * processes.count:
                yield from out.popleft().result()
        while out:
            yield from out.popleft().result()


def _batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        if (size := size + len(job.body) + 1_000) > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
