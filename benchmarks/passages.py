"""How good the passages of Debian's Python and PostgreSQL manuals are.

python -m benchmarks.passages
"""

import json
import random
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

import sitewalk
from benchmarks.sites import write_warc
from benchmarks.speed.live import POSTGRESQL_MANUAL, PYTHON_MANUAL
from sitewalk.db import open_store
from sitewalk.stages.texts import PageText, chunks_of, texts_of

ORIGIN = "https://manual.test/"
HEADINGS = {  # Those of the text, and not of the menus around it.
    PYTHON_MANUAL: "[role=main] :is(h1, h2, h3, h4, h5, h6)",
    POSTGRESQL_MANUAL: "h1, h2, h3, h4, h5, h6",
}


def export_chunks(folder: Path) -> None:
    sitewalk.crawl(ORIGIN + "index.html", archives=folder / "site.warc.gz", db=folder / "db")
    sitewalk.export(format="chunks", out=folder / "chunks.jsonl", db=folder / "db")


def letters(text: str) -> str:
    return re.sub(r"\]\([^)]*\)|[\W_]", "", text)


def show_quality(manual: Path, folder: Path) -> None:
    pages: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in map(json.loads, (folder / "chunks.jsonl").open()):
        pages[row["url"]].append(row)
    count: Counter[str] = Counter()
    for url, rows in pages.items():
        tree = LexborHTMLParser((manual / url.removeprefix(ORIGIN)).read_bytes())
        said = {letters(heading) for row in rows for heading in row["headings"]}
        said |= {letters(line) for row in rows for line in row["text"].splitlines()}
        targets = {node.id or node.attrs.get("name") for node in tree.css("[id], a[name]")}
        found = [letters(heading.text()) in said for heading in tree.css(HEADINGS[manual])]
        count.update(headings=len(found), found=sum(found), later=len(rows) - 1)
        count["linked"] += sum(unquote(r["link"].partition("#")[2]) in targets for r in rows[1:])
        count["bare"] += sum(bool(re.fullmatch("#+ .*", row["text"])) for row in rows)
    sizes = [len(row["text"]) for rows in pages.values() for row in rows]
    print(f"  {len(pages):,} pages, {len(sizes):,} chunks, of {median(sizes):.0f} characters")
    print(f"  headings in a chunk: {count['found'] / count['headings']:.2%} of {count['headings']}")
    print(f"  later chunks with a fragment of the page: {count['linked'] / count['later']:.2%}")
    print(f"  chunks that are only a heading: {count['bare']}")


def show_stability(folder: Path) -> None:
    """A paragraph of the manual is inserted after another, once in each page."""
    rng, changed = random.Random(0), Counter[int]()
    with open_store(folder / "db") as store:
        [site] = store.sites()
        pages = [page for page in store.decisions(site.home) if page.kind == "content"]
        texts = list(texts_of(store, site, pages))
    paragraphs = [p.text for text in texts for p in text.document.pieces if p.role == "text"]
    for text in texts:
        pieces = text.document.pieces
        if places := [n for n, p in enumerate(pieces) if p.role == "text" and not p.marker]:
            before, at = rows_of(text), rng.choice(places)
            pieces.insert(at + 1, replace(pieces[at], text=rng.choice(paragraphs), gap="\n\n"))
            changed[len({name for name, _ in before ^ rows_of(text)})] += 1
    print(f"  rows of --since after an inserted paragraph: {dict(sorted(changed.items()))}")


def rows_of(text: PageText) -> set[tuple[str, str]]:
    return {(chunk.id, chunk.text) for chunk in chunks_of(text)}


def main() -> None:
    for manual in HEADINGS:
        print(manual, flush=True)
        with TemporaryDirectory() as name:
            folder, files = Path(name), sorted(manual.rglob("*.html"))
            pages = ((f"{ORIGIN}{file.relative_to(manual)}", file.read_bytes()) for file in files)
            write_warc(folder / "site.warc.gz", pages)
            export_chunks(folder)
            show_quality(manual, folder)
            show_stability(folder)


if __name__ == "__main__":
    main()
