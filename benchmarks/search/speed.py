"""A warm `search` beside `sites`, as whole commands: python -m benchmarks.search.speed [PAGES]

A warm search reads only the index, so that is filled directly: three passages of 150 words for
each page, with words as unevenly frequent as those of a language.
"""

import sys
from hashlib import sha256
from statistics import median
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np
from msgspec import msgpack

from benchmarks.speed.measure import SITEWALK, measure
from sitewalk.content.template import Template
from sitewalk.db import open_store
from sitewalk.options import Kind
from sitewalk.stages.search.indexing import INDEXER, IndexedSite
from sitewalk.store.batches import batched
from sitewalk.store.model import StoredSite
from sitewalk.store.passages.protocol import Entry, IndexedPage

HOME = "https://large.test/"
WORDS = np.array([str(number) for number in range(50_000)], dtype=object)  # They have no stems.
QUERIES = {"a question": "0 2 7 40 300 2500", "common words": "0 1 2", "a rare word": "30000"}
_ROUNDS = 5


def indexed(url: str, rng: np.random.Generator) -> IndexedPage:
    entries = []
    for position in range(3):
        words = WORDS[(len(WORDS) ** rng.random(150)).astype(int) - 1]  # Zipf's law.
        title, text = " ".join(words[:4]), " ".join(words)
        name = sha256(f"{url} {position}".encode()).hexdigest()[:32]
        entries.append(Entry(name, url, url, position, title, (), text, 3, 0, title, "", "", text))
    return IndexedPage(url, "", entries)


def fill(db: str, pages: int) -> None:
    urls, rng = [f"{HOME}{number}" for number in range(pages)], np.random.default_rng(0)
    kinds = dict.fromkeys(get_args(Kind), 0) | {"content": pages}
    with open_store(db, "create") as store:
        site = StoredSite(
            home=HOME, seeds=(HOME,), pages=pages, kinds=kinds, boilerplate=Template()
        )
        store.save_site(site, [])
        index = store.passages()
        for batch in batched(urls, 2_000):
            index.replace([indexed(url, rng) for url in batch])
        state = IndexedSite(f"{INDEXER} {store.revisions()[HOME]}", ("en",), pages)
        index.finish(HOME, urls, msgpack.encode(state))
        index.close()


def compare(db: str) -> None:
    for name, query in QUERIES.items():
        commands = (["sites"], ["search", query])
        rounds = [
            [measure(SITEWALK, *each, "--db", db) for each in commands] for _ in range(_ROUNDS)
        ]
        assert HOME in rounds[0][1].output
        sites, search = (
            median(run.cpu_seconds for run in runs) for runs in zip(*rounds, strict=True)
        )
        print(
            f"{name}: {search / sites:.2f} times the CPU time of sites ({search:.2f} s)", flush=True
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        fill(folder, int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
        compare(folder)
