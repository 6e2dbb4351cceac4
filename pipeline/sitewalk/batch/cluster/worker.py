"""A worker: takes a job's sites, crawls them side by side, and reports where each is stored."""

import logging
import random
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import msgspec
from rq import SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer

from sitewalk.batch.cluster.leases import Leases
from sitewalk.batch.cluster.queue import (
    JOB_FORMAT,
    RESULT_SECONDS,
    Answer,
    answers_of,
    host_lease,
    job_lease,
    open_queue,
)
from sitewalk.batch.driving import finished_crawls
from sitewalk.batch.gathered import Gathered, Purpose, fleet_for, store_crawl, stored_site
from sitewalk.db import Db, open_store
from sitewalk.errors import SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.stages.rank import scores_of
from sitewalk.store.protocol import Store
from sitewalk.web.urls import place

logger = logging.getLogger(__name__)


def work(queue: str, db: Db, *, burst: bool) -> None:
    with open_queue(queue) as jobs, open_store(db, "create") as store:

        class SitesJob(Job):
            """RQ would call any function that a job names. This calls ours, whatever it names."""

            def _execute(self) -> dict[str, Any]:
                with Leases(self.connection) as alive:
                    alive.take(job_lease(self.id))
                    return _do(self, store)

        logger.info("Waiting for sites.")
        SimpleWorker(
            jobs.name, connection=jobs.connection, serializer=JSONSerializer, job_class=SitesJob
        ).work(burst=burst)


def _do(job: Job, store: Store) -> dict[str, Any]:
    if job.kwargs.get("format") != JOB_FORMAT:
        return {"error": "It runs another release of sitewalk.\nUpgrade all machines together."}
    options, urls = CrawlOptions(**job.kwargs["options"]), job.kwargs["urls"]
    key, purpose = answers_of(job.id), job.kwargs["purpose"]
    logger.info("Crawling %d sites.", len(urls))

    def unanswered() -> list[str]:
        return [url for url in urls if not job.connection.hexists(key, url)]

    try:
        while left := unanswered():
            with Leases(job.connection) as hosts:
                for url, site, failure, run, cause in _crawl(store, left, options, hosts, purpose):
                    job.connection.hset(key, url, msgspec.json.encode(Answer(failure, cause, run)))
                    job.connection.expire(key, RESULT_SECONDS)
                    if site and purpose != "topic":
                        scores_of(store, site)
            if unanswered():
                time.sleep(random.uniform(0.2, 1))  # Another worker is on one of these hosts.
    except SitewalkError as error:
        logger.warning("%s", error)
        return {"error": str(error)}
    return {"is_done": True}


def _crawl(
    store: Store, urls: list[str], options: CrawlOptions, hosts: Leases, purpose: Purpose
) -> Iterator[Gathered]:
    """A crawl that meets a busy host is broken off. Its pages are stored, so little is lost."""
    known = {url: stored_site(store, url, options, purpose) for url in urls}
    yield from filter(None, known.values())
    fleet = fleet_for(store, [url for url in urls if not known[url]], options, purpose)
    if not options.archives:
        fleet.may_request = lambda url: hosts.take(host_lease(place(url).partition("/")[0]))
    with closing(finished_crawls(fleet)) as crawls:
        yield from (store_crawl(store, c) for c in crawls if c.stopped != "interrupted")
