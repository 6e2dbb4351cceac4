"""Main text against its truth, beside trafilatura and Resiliparse.

    python -m benchmarks.texts FOLDER

FOLDER has `pages.warc.gz`, and `truth.jsonl` with each page's `url`, `type` and `text`. A hash of
the host splits the pages into the half that the rules were tuned on and a half that is only scored.
"""

import json
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from statistics import mean
from typing import Any
from urllib.parse import urlsplit

import trafilatura
from resiliparse.extract.html2text import extract_plain_text

from sitewalk.content.text.main import extract
from sitewalk.web.archives import Archive
from sitewalk.web.encoding import decode_html
from sitewalk.web.fetch import Response
from sitewalk.web.urls import normalize

Page = dict[str, Any]

EXTRACTORS: dict[str, Callable[[Page], str]] = {
    "sitewalk": lambda page: extract(page["html"], page["url"]).text,
    # The truth for news has no comments, and that for forums is little else.
    "trafilatura": lambda page: (
        trafilatura.extract(page["html"], include_comments=page["type"] != "news") or ""
    ),
    "Resiliparse": lambda page: extract_plain_text(page["html"], main_content=True),
}


def words(markdown: str) -> list[str]:
    """Without link targets and the languages of code blocks."""
    return re.findall(r"\w+", re.sub(r"\]\([^)\s]*\)|```\w*", " ", markdown))


def runs(found: list[str], length: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(found[start:] for start in range(length)), strict=False))


def precision_and_recall(page: Page, text: str) -> tuple[float, float]:
    """As each source measures it: runs of four words for news, else a bag of words."""
    if page["type"] == "news":
        found, true = runs(words(text), 4), runs(words(page["text"]), 4)
    else:
        found, true = runs(words(text.lower()), 1), runs(words(page["text"].lower()), 1)
    shared = (found & true).total()
    return shared / max(found.total(), 1), shared / max(true.total(), 1)


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def half_of(url: str) -> str:
    host = (urlsplit(url).hostname or "").removeprefix("www.")
    return "held out" if sha256(host.encode()).digest()[0] % 2 else "tuned on"


def load(folder: Path) -> list[Page]:
    with Archive([folder / "pages.warc.gz"]) as archive, (folder / "truth.jsonl").open() as truth:
        pages = list(map(json.loads, truth))
        for page in pages:
            response = archive.response(normalize(page["url"]) or "")
            assert isinstance(response, Response), page["url"]
            page["html"] = decode_html(response.body, response.headers.get("content-type", ""))
    return pages


def main(folder: Path) -> None:
    pages = load(folder)
    types = sorted({page["type"] for page in pages} - {"news"})
    seconds = dict.fromkeys(EXTRACTORS, 0.0)
    scores: dict[tuple[str, str], dict[str, list[tuple[float, float]]]] = {}
    for page in pages:
        for name, extractor in EXTRACTORS.items():
            started = time.process_time()
            text = extractor(page)
            seconds[name] += time.process_time() - started
            for half in (half_of(page["url"]), "all"):
                by_type = scores.setdefault((half, name), defaultdict(list))
                by_type[page["type"]].append(precision_and_recall(page, text))
    print("| Pages | Extractor | News | WCXB |", " | ".join(types), "|")
    for (half, name), by_type in sorted(scores.items(), key=lambda item: item[0][0], reverse=True):
        news = f1(*map(mean, zip(*by_type["news"], strict=True)))
        each = [[f1(*score) for score in by_type[kind]] for kind in types]
        figures = [news, mean(score for scores in each for score in scores), *map(mean, each)]
        count = sum(map(len, by_type.values()))
        print(f"| {half} ({count}) | {name} |", " | ".join(f"{x:.3f}" for x in figures), "|")
    for name, taken in seconds.items():
        print(f"CPU time of {name}: {taken:.1f} s, {taken / seconds['trafilatura']:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
