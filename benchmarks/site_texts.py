"""What a site's other pages add to its text, and what the export costs beside trafilatura.

    python -m benchmarks.site_texts FOLDER

Each folder in FOLDER has `pages.warc.gz`, and `truth.json` with the `seed` and the `content` URLs.
A word is the template's if it lies in a run of four that over half of the content pages show, and
a page's own if it lies in a run that no other shows.
"""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import trafilatura

import sitewalk
from benchmarks.texts import runs, words
from sitewalk.content.text.main import extract
from sitewalk.db import open_store
from sitewalk.web.encoding import decode_html

_RUN = 4
_MOST_PAGES = 390


def timed(job: Callable[[], object]) -> float:
    """CPU seconds, with those of worker processes."""
    started = sum(os.times()[:4])
    job()
    return sum(os.times()[:4]) - started


def shares(texts: dict[str, str], shown: dict[str, str]) -> str:
    """The share of the words that are the template's, and of the own runs that are kept."""
    whole = {url: set(runs(words(text), _RUN)) for url, text in shown.items()}
    pages = Counter(run for found in whole.values() for run in found)
    template = total = kept = own = 0
    for url in shown:
        found = words(texts[url])
        each = [tuple(found[n : n + _RUN]) for n in range(len(found))]
        starts = [n for n, run in enumerate(each) if pages[run] > len(shown) / 2]
        template += len({start + n for start in starts for n in range(_RUN)})
        total += len(found)
        unique = {run for run in whole[url] if pages[run] == 1}
        kept, own = kept + len(unique.intersection(each)), own + len(unique)
    return f"{template / total:.1%} / {kept / own:.0%}"


def measure(folder: Path, db: Path) -> list[object]:
    truth = json.loads((folder / "truth.json").read_text())
    archives = [folder / "pages.warc.gz"]
    sitewalk.crawl(truth["seed"], archives=archives, max_pages=_MOST_PAGES, db=db)
    ours = timed(partial(sitewalk.export, format="jsonl", out=db / "pages.jsonl", db=db))
    with (db / "pages.jsonl").open() as file:
        texts = {row["url"]: row["text"] for row in map(json.loads, file)}
    content = [url for url in truth["content"] if url in texts]
    with open_store(db) as store:
        html = {u: decode_html(body, kind) for u, (kind, body) in store.bodies(list(texts)).items()}
        shown = {page.url: page.text for page in store.pages(content)}
    other: dict[str, str] = {}
    theirs = timed(lambda: other.update({u: trafilatura.extract(html[u]) or "" for u in html}))
    alone = {url: extract(html[url], url).text for url in content}
    figures = [shares(found, shown) for found in (texts, alone, other)]
    return [folder.name, len(content), *figures, f"{ours / theirs:.2f}"]


def main(folder: Path) -> None:
    print("Template words / own words kept, and the export's CPU time as a share of trafilatura's")
    print("| Application | Content pages | sitewalk | Each page alone | trafilatura | CPU |")
    for truth in sorted(folder.glob("*/truth.json")):
        with TemporaryDirectory() as db:
            print("|", " | ".join(map(str, measure(truth.parent, Path(db)))), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
