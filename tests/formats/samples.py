"""A sample store of each released format, for each back end, and the answers that it gave.

When the format changes, add its samples with `python -m tests.formats.samples`. Never write the
earlier ones again.
"""

import json
import lzma
import os
import tempfile
from pathlib import Path

from msgspec import msgpack, to_builtins

import sitewalk
from sitewalk.db import is_server, open_store
from sitewalk.demo import SEED, WEB
from sitewalk.store.embedded.database import FORMAT_VERSION
from tests.support.neo4j import local_server

DATA = Path(__file__).with_name("data")
LINKS = """MATCH (a:Page)-[link:LINKS_TO]->(b:Page)
           RETURN a.url AS source, b.url AS target, link.anchor AS anchor ORDER BY source, target"""
NODES = "MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties"
EDGES = """MATCH (a)-[r]->(b) RETURN elementId(a) AS source, elementId(b) AS target,
           type(r) AS type, properties(r) AS properties"""


def answers(db):
    sites = sitewalk.sites(db=db)
    pages = sitewalk.pages(SEED, all=True, db=db)
    with open_store(db) as store:
        urls = [page.url for page in pages]
        texts = [page.text for page in store.pages(urls)]
        bodies = [store.body(url).decode() for url in urls[:3]]
    found = {
        "sites": sites,
        "pages": pages,
        "texts": texts,
        "bodies": bodies,
        "ranks": [(page.url, round(page.score, 6)) for page in sitewalk.rank(SEED, top=0, db=db)],
        "corrections": sitewalk.corrections(SEED, db=db),
        "links": sitewalk.query(LINKS, db=db),
    }
    return _parsed(json.dumps(to_builtins(found)))


def _parsed(text):
    """Without the commands, since each names its own store."""
    return json.loads(text, object_hook=lambda row: {k: row[k] for k in row if k != "command"})


def restore(folder, db, server=None):
    if not is_server(db):
        Path(db).mkdir()
        Path(db, "record.sqlite").write_bytes(_read(folder / "record.sqlite.xz"))
        return
    dump = msgpack.decode(_read(folder / "neo4j.msgpack.xz"))
    made = server.run(
        """UNWIND $nodes AS node CREATE (n:$(node.labels)) SET n = node.properties
           RETURN node.id AS old, elementId(n) AS new""",
        nodes=dump["nodes"],
    )
    server.run(
        """UNWIND $edges AS edge
           MATCH (a) WHERE elementId(a) = $ids[edge.source]
           MATCH (b) WHERE elementId(b) = $ids[edge.target]
           CREATE (a)-[r:$(edge.type)]->(b) SET r = edge.properties""",
        edges=dump["edges"],
        ids={row["old"]: row["new"] for row in made},
    )


def expected_answers(folder):
    return _parsed(_read(folder / "answers.json.xz"))


def _read(path):
    return lzma.decompress(path.read_bytes())


def _fill(db):
    sitewalk.split(WEB, db=db)
    sitewalk.crawl(SEED, archives=WEB, db=db)
    sitewalk.exclude("http://fernhill.test/observatory/visit/", site=SEED, db=db)
    sitewalk.label(SEED, "Astronomy", db=db)
    list(sitewalk.texts(SEED, db=db))


def _write_samples(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, local_server(Path(scratch, "neo4j")) as server:
        os.environ["NEO4J_PASSWORD"] = server.password
        store = Path(scratch, "store")
        _fill(store)
        _fill(server.uri)
        files = {
            "answers.json": json.dumps(answers(store)).encode(),
            "record.sqlite": (store / "record.sqlite").read_bytes(),
            "neo4j.msgpack": msgpack.encode(
                {"nodes": server.run(NODES), "edges": server.run(EDGES)}
            ),
        }
    for name, content in files.items():
        (folder / f"{name}.xz").write_bytes(lzma.compress(content))


if __name__ == "__main__":
    _write_samples(DATA / f"format-{FORMAT_VERSION}")
