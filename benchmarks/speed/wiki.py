"""How soon a crawler holds the content of a wiki that runs on loopback.

$WIKI_TRUTH names a JSON file with its `seed`, the URLs of its `content`, and perhaps `same`: other
addresses that stand for those.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

from benchmarks.speed.live import HERE
from benchmarks.speed.measure import SITEWALK
from sitewalk import SitewalkError
from sitewalk.db import open_store

SHARE, MOST_SECONDS, ROUNDS = 0.99, 60, 3


def time_to_content(folder: Path) -> None:
    if "WIKI_TRUTH" not in os.environ:
        print("  left out: WIKI_TRUTH is not set")
        return
    truth = json.loads(Path(os.environ["WIKI_TRUTH"]).read_text())
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(sitewalk(truth, folder / "store"))
        theirs.append(scrapy(truth, folder / "pages.jsonl", "breadth-first"))
    print(f"  Scrapy, breadth first, takes {median(theirs) / median(ours):.1f} times as long")
    stock = scrapy(truth, folder / "pages.jsonl")
    bound = "over " * (stock >= MOST_SECONDS)
    print(f"  stock Scrapy takes {bound}{stock / median(ours):.1f} times as long")


def sitewalk(truth: dict, db: Path) -> float:
    def stored() -> list[str]:
        try:
            with open_store(db) as store:
                return store.fetched_urls()
        except SitewalkError:  # It has not been made yet.
            return []

    shutil.rmtree(db, ignore_errors=True)
    command = [SITEWALK, "crawl", truth["seed"], "--db", db, "--delay", "0"]
    return seconds_until_held("sitewalk", command, stored, truth)


def scrapy(truth: dict, out: Path, *order: str) -> float:
    out.write_bytes(b"")
    with out.open("rb") as file:

        def written() -> Iterable[str]:
            while (line := file.readline()).endswith(b"\n"):
                yield json.loads(line)["url"]
            file.seek(-len(line), os.SEEK_CUR)

        command = [sys.executable, "-P", HERE / "stock_scrapy.py", truth["seed"], out, *order]
        return seconds_until_held(" ".join(["Scrapy", *order]), command, written, truth)


def seconds_until_held(
    name: str, command: list, news: Callable[[], Iterable[str]], truth: dict
) -> float:
    content, same, urls = set(truth["content"]), truth.get("same", {}), set()
    started, held, seconds = time.perf_counter(), 0, 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        is_running = True
        while is_running and held < SHARE * len(content) and seconds < MOST_SECONDS:
            time.sleep(0.1)
            is_running = process.poll() is None
            urls.update(news())
            held = len(content.intersection(same.get(url, url) for url in urls))
            seconds = time.perf_counter() - started
        process.kill()
    print(f"  {name:<22}{held:,} of {len(content):,} in {seconds:.1f} s, among {len(urls):,} URLs")
    return seconds
