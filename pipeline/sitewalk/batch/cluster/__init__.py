"""Many machines: sites as RQ jobs in Redis, crawled by workers into one shared Neo4j."""

from importlib.util import find_spec

from sitewalk.errors import missing_extra

if not (find_spec("rq") and find_spec("redis")):
    raise missing_extra("cluster", "A queue")
