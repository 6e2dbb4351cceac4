"""The queue in Redis, and the JSON that travels through it."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from sitewalk.errors import InputError, SitewalkError
from sitewalk.stages.conclude import Run
from sitewalk.web.fetch import Fetch
from sitewalk.web.urls import without_password

NAME = "sitewalk"
JOB_FORMAT = 3
RESULT_SECONDS = 24 * 3600


class Answer(Struct):
    """A worker's word on one URL. Its site, if it has one, is in the shared store."""

    failure: Fetch | None
    error: str
    run: Run | None


@contextmanager
def open_queue(uri: str) -> Iterator[Queue]:
    shown = without_password(uri).partition("?")[0]
    try:
        redis = Redis.from_url(uri, socket_connect_timeout=5)
    except ValueError as error:
        raise InputError(
            f"Cannot use {shown} as a queue.\nWrite it like redis://localhost:6379"
        ) from error
    try:
        with redis:
            redis.ping()
            yield Queue(NAME, connection=redis, serializer=JSONSerializer)
    except RedisError as error:
        raise SitewalkError(
            f"Cannot use the queue {shown}: {error}\nCheck that Redis runs there, then try again."
        ) from error


def job_lease(job_id: str) -> str:
    return f"{NAME}:lease:job:{job_id}"


def answers_of(job_id: str) -> str:
    """A hash by URL, written as each site ends, so that a worker's death loses no answer."""
    return f"{NAME}:answers:{job_id}"


def host_lease(host: str) -> str:
    return f"{NAME}:lease:host:{host}"
