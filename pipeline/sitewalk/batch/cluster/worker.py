"""A worker: takes a job's sites, crawls them side by side, and reports where each is stored."""

import logging
import random
import time
from contextlib import closing
from typing import Any

import msgspec
from rq import SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer

from sitewalk.batch.cluster.leases import Leases
from sitewalk.batch.cluster.queue import JOB_FORMAT, host_lease, job_lease, open_queue
from sitewalk.batch.driving import finished_crawls
from sitewalk.batch.gathered import Gathered, store_crawl, stored_site
from sitewalk.batch.topic_crawl import TopicCrawl
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Fleet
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
    is_sampled = job.kwargs["is_sampled"]
    logger.info("Crawling %d sites.", len(urls))
    answers: dict[str, Gathered] = {}
    try:
        while True:
            with Leases(job.connection) as hosts:
                left = [url for url in urls if url not in answers]
                answers |= _crawl(store, left, options, hosts, is_sampled)
            if len(answers) == len(urls):
                break
            time.sleep(random.uniform(0.2, 1))  # Another worker is on one of these hosts.
        for answer in answers.values():
            if answer.site and not is_sampled:
                scores_of(store, answer.site)
    except SitewalkError as error:
        logger.warning("%s", error)
        return {"error": str(error)}
    return {"failures": {url: msgspec.to_builtins(a.failure) for url, a in answers.items()}}


def _crawl(
    store: Store, urls: list[str], options: CrawlOptions, hosts: Leases, is_sampled: bool
) -> dict[str, Gathered]:
    """A crawl that meets a busy host is broken off. Its pages are stored, so little is lost."""
    answers = {
        url: known for url in urls if (known := stored_site(store, url, options, is_sampled))
    }
    seeds = [url for url in urls if url not in answers]
    fleet = Fleet(store, seeds, options, TopicCrawl if is_sampled else Crawl, is_whole=False)
    if not options.archives:
        fleet.may_request = lambda url: hosts.take(host_lease(place(url).partition("/")[0]))
    with closing(finished_crawls(fleet)) as crawls:
        for crawl in crawls:
            if crawl.stopped != "interrupted":
                answers[crawl.typed] = store_crawl(store, crawl)
    return answers
