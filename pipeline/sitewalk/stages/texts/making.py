"""Works out main texts, on all cores once there are enough to repay their start-up."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain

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
        batches, done, size = _batches(jobs), 0, 0
        for batch in batches:
            done, size = done + len(batch), size + sum(len(job.body) for job in batch)
            if processes.count > 1 and size * count >= _WORTH_PROCESSES * done:
                yield from processes.map(pack_texts, chain([batch], batches), settings)
            else:
                yield from pack_texts(batch, settings)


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
