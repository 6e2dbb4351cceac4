"""Hands sites to the workers, and hands them out again if a worker dies."""

import dataclasses
import json
import logging
import time
from collections.abc import Generator, Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path

import msgspec
from rq import Queue, Worker
from rq.job import Job

from sitewalk.batch.cluster.queue import (
    JOB_FORMAT,
    RESULT_SECONDS,
    Answer,
    answers_of,
    job_lease,
    open_queue,
)
from sitewalk.batch.gathered import Gathered, Purpose, site_of_seed
from sitewalk.errors import InputError, SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.store.protocol import Store

logger = logging.getLogger(__name__)

_MOST_SITES_A_JOB = 64
_MOST_WHOLE_SITES_A_JOB = 16
_MOST_JOBS_OUT = 256
_ATTEMPTS = 4
_POLL_SECONDS = 0.3
_GRACE_SECONDS = 3.0
_LOCAL_OPTIONS = ("proxy", "headers", "cookies", "warc")


@dataclasses.dataclass
class _Batch:
    urls: list[str]
    attempts: int = 0
    last_seen: float = dataclasses.field(default_factory=time.monotonic)


def crawled_by_workers(
    store: Store, seeds: Iterator[str], options: CrawlOptions, total: int | None, purpose: Purpose
) -> Generator[Gathered]:
    """An answer for each seed, as the workers finish them."""
    settings: dict[str, object] = {"options": _settings(options), "purpose": purpose}
    # A worker crawls a job's sites side by side, so large jobs are best until there are too few.
    size = max(
        1,
        min(
            _MOST_WHOLE_SITES_A_JOB if purpose == "whole" else _MOST_SITES_A_JOB, (total or 0) // 16
        ),
    )
    with open_queue(options.queue or "") as queue:
        if not Worker.count(queue=queue):
            logger.warning("No worker is running yet. Start some with `sitewalk worker`.")
        out: dict[str, _Batch] = {}
        while True:
            while len(out) < _MOST_JOBS_OUT and (urls := list(islice(seeds, size))):
                job_id = sha256(json.dumps([urls, settings]).encode()).hexdigest()[:32]
                out[job_id] = _Batch(urls)
                # A job that an interrupted run left waiting or running is simply adopted.
                left = queue.fetch_job(job_id)
                if left is None or not (left.is_queued or left.is_started):
                    _enqueue(queue, job_id, out[job_id], settings)
            if not out:
                return
            time.sleep(_POLL_SECONDS)
            yield from _collect(store, queue, out, settings)


def _collect(
    store: Store, queue: Queue, out: dict[str, _Batch], settings: dict[str, object]
) -> Iterator[Gathered]:
    waiting = set(queue.job_ids)
    for job_id, batch in list(out.items()):
        if job_id in waiting or queue.connection.exists(job_lease(job_id)):
            batch.last_seen = time.monotonic()
            continue
        job = queue.fetch_job(job_id)
        result = (job and job.is_finished and job.return_value()) or {}
        if result.get("is_done"):
            del out[job_id]
            answers = queue.connection.hgetall(answers_of(job_id))
            yield from (_answer(store, url, answers[url.encode()]) for url in batch.urls)
            queue.connection.delete(answers_of(job_id))
        elif result or time.monotonic() - batch.last_seen > _GRACE_SECONDS:
            if batch.attempts >= _ATTEMPTS:
                cause = result.get("error", "They died, or their logs show why.")
                raise SitewalkError(f"The workers failed {_ATTEMPTS} times at one job. {cause}")
            _enqueue(queue, job_id, batch, settings)


def _enqueue(queue: Queue, job_id: str, batch: _Batch, settings: dict[str, object]) -> None:
    earlier: Job | None = queue.fetch_job(job_id)
    if earlier:
        earlier.delete()
    queue.enqueue_call(
        "sitewalk.worker",
        kwargs={"format": JOB_FORMAT, "urls": batch.urls, **settings},
        job_id=job_id,
        description=f"{len(batch.urls)} sites",
        timeout=-1,  # RQ would end a job after 180 s.
        result_ttl=RESULT_SECONDS,
        failure_ttl=RESULT_SECONDS,
        at_front=batch.attempts > 0,
    )
    batch.attempts += 1
    batch.last_seen = time.monotonic()


def _answer(store: Store, url: str, packed: bytes | str) -> Gathered:
    answer = msgspec.json.decode(packed, type=Answer)
    if answer.failure:
        return Gathered(url, failure=answer.failure, error=answer.error)
    if site := site_of_seed(store, url):
        return Gathered(url, site, run=answer.run)
    raise SitewalkError(
        "A worker reported a site that is not in this database.\nGive all machines the same --db."
    )


def _settings(options: CrawlOptions) -> dict[str, object]:
    for name in _LOCAL_OPTIONS:
        if getattr(options, name):
            raise InputError(
                f"The option {name} is not sent through a queue.\n"
                "Workers take a proxy from their own $https_proxy and $http_proxy."
            )
    archives = [str(Path(path).expanduser().resolve()) for path in options.archives]
    return dataclasses.asdict(options) | {"archives": archives, "queue": None}
