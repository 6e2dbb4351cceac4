"""The share of pages in the section that their site gives them: python -m benchmarks.outline FOLDER

FOLDER has a folder for each site, with `pages.warc.gz` and a `truth.json` whose `parent` gives a
section's title for each URL. `python -m benchmarks.corpus` builds one. A page that the crawl
misses counts as wrong.
"""

import json
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import sitewalk


def share_right(capture: Path, truth: dict) -> float:
    with TemporaryDirectory() as db:
        sitewalk.crawl(truth["seed"], archives=capture, db=db)
        pages = [page for page in sitewalk.pages(db=db) if page.section]
    sections = {truth.get("same", {}).get(page.url, page.url): page.section for page in pages}
    sections |= {page.url: page.section for page in pages}
    return mean(sections.get(url) == title for url, title in truth["parent"].items())


def main(folder: Path) -> None:
    shares = []
    for path in sorted(folder.glob("*/truth.json")):
        if (truth := json.loads(path.read_text(encoding="utf-8"))).get("parent"):
            shares.append(share_right(path.with_name("pages.warc.gz"), truth))
            print(f"{path.parent.name:20} {shares[-1]:.3f}", flush=True)
    print(f"{'mean':20} {mean(shares):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
