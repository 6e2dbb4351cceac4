"""Search on Debian's Python manual, beside plain BM25 over the same passages.

    python -m benchmarks.search.quality [--held-out] [--embeddings] [--db STORE]

A language model wrote the questions, each with the pages that answer it, before search existed.
Settings are chosen on `questions.tsv` alone. A store that has the manual already is used as it is.
"""

import argparse
import re
import sqlite3
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import sitewalk
from benchmarks.sites import write_warc
from benchmarks.speed.live import PYTHON_MANUAL

ORIGIN = "https://manual.test/"
Searcher = Callable[[str], list[str]]


def questions(name: str) -> dict[str, set[str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return {asked: {f"{ORIGIN}{page}.html" for page in pages.split()} for asked, pages in rows}


def plain_bm25(db: str, tokenizer: str) -> Searcher:
    index = sqlite3.connect(":memory:")
    index.execute(f"CREATE VIRTUAL TABLE t USING fts5(url UNINDEXED, text, tokenize='{tokenizer}')")
    rows = sitewalk.chunks(db=db, no_links=True)
    texts = ((r["url"], " ".join([r["title"], *r["headings"], r["text"]])) for r in rows)
    index.executemany("INSERT INTO t VALUES (?, ?)", texts)

    def search(asked: str) -> list[str]:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", asked))
        found = index.execute("SELECT url FROM t(?) ORDER BY rank LIMIT 200", [words])
        return list(dict.fromkeys(url for (url,) in found))[:10]  # To its advantage, by page.

    return search


def measure(name: str, search: Searcher, asked: dict[str, set[str]]) -> None:
    places = [
        next((place for place, url in enumerate(search(question), 1) if url in right), 1_000)
        for question, right in asked.items()
    ]
    first, three = (mean(place <= top for place in places) for top in (1, 3))
    print(
        f"{name:24} first {first:.3f}  in three {three:.3f}  MRR {mean(1 / p for p in places):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--embeddings", action="store_true")
    parser.add_argument("--db")
    given = parser.parse_args()
    asked = questions("held_out.tsv" if given.held_out else "questions.tsv")
    with TemporaryDirectory() as scratch:
        db = given.db or f"{scratch}/db"
        if not given.db:
            files = Path(PYTHON_MANUAL).rglob("*.html")
            pages = ((f"{ORIGIN}{f.relative_to(PYTHON_MANUAL)}", f.read_bytes()) for f in files)
            warc = write_warc(Path(scratch, "manual.warc.gz"), pages)
            sitewalk.crawl(ORIGIN + "index.html", archives=[warc], db=db)

        def ours(embeddings: bool) -> Searcher:
            return lambda q: [p.url for p in sitewalk.search(q, embeddings=embeddings, db=db)]

        measure("BM25", plain_bm25(db, "unicode61"), asked)
        measure("BM25 with stems", plain_bm25(db, "porter unicode61"), asked)
        measure("search", ours(False), asked)
        if given.embeddings:
            measure("search --embeddings", ours(True), asked)


if __name__ == "__main__":
    main()
