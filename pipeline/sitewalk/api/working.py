"""Working for a queue. The machinery is in cluster/, which needs its extra."""

from sitewalk.db import Db, is_server
from sitewalk.errors import InputError


def worker(queue: str, *, db: Db = None, burst: bool = False) -> None:
    """Crawl the sites that `classify --queue` asks for, into the Neo4j `db`, until stopped.

    With `burst`, stop once the queue is empty. It must run in the main thread.
    """
    if not is_server(db):
        raise InputError("A worker needs the shared Neo4j.\nAdd --db neo4j://HOST:7687")
    from sitewalk.batch.cluster.worker import work

    work(queue, db, burst=burst)
