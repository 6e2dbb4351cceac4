"""What a step of MHRW costs, and whether that grows with the pages seen.

    python -m benchmarks.walk_steps

The pages are made up: 10 links each, 200 words of text, and new words on every page, so that the
centroids keep growing. Times are CPU time.
"""

import tempfile
import time
from pathlib import Path
from random import Random

from sitewalk.boundary.paper import start_paper_walk, walks
from sitewalk.crawling.crawl import Crawl
from sitewalk.options import CrawlOptions
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page
from tests.support.webs import html, word, write_warc

STEPS = 25_000
SIZES = (500, 5_000, 50_000)


def make_page(number: int, pages: int) -> Page:
    rng = Random(number)
    owner = "Optics Lab" if number % 2 else "Boat Club"
    terms = [*rng.choices(range(2_000), k=190), *range(10 * number, 10 * number + 10)]
    targets = [(number + 1) % pages, *rng.sample(range(pages), 9)]
    return Page(
        url=_url(number),
        title=f"{word(number)} {owner}",
        text=" ".join(f"w{term}" for term in terms),
        links=dict.fromkeys(map(_url, targets), ""),
    )


def time_archive(path: Path, features: str) -> str:
    """Reading, parsing and walking, less the store."""
    start = time.process_time()
    archive = Archive([path])
    crawl = Crawl(_url(0), CrawlOptions(walk="mhrw", features=features, max_steps=STEPS))
    while not crawl.stopped:
        crawl.receive(archive.fetch(crawl.wanted.popleft())[0])
    site = crawl.finding().site
    seconds = time.process_time() - start
    return f"{features}: {site.steps:,} steps over {site.fetched} pages in {seconds:.2f} s"


def time_steps(pages: int, features: str) -> tuple[int, float]:
    """Pages seen, and microseconds for each step once nearly every page has been seen."""
    warm_up, clock = 10 * pages, []

    def watch(step: int, url: str, in_site: bool) -> None:
        if step in (warm_up, warm_up + STEPS):
            clock.append(time.process_time())

    options = CrawlOptions(walk="mhrw", features=features, max_steps=warm_up + STEPS)
    walk, seen = start_paper_walk(make_page(0, pages), options, watch), 1
    while url := walk.next_url():
        page = make_page(int(url.rpartition("/")[2]), pages)
        walk.observe(Fetch(url=url, outcome=Outcome.PAGE, page=page))
        seen += 1
    return seen, 1e6 * (clock[1] - clock[0]) / STEPS


def _url(number: int) -> str:
    return f"http://steps.test/{number}"


def main() -> None:
    walks.MIN_QUIET_STEPS = 10**9  # A walk that converged would take fewer steps than asked.
    pages = [make_page(number, 500) for number in range(500)]
    web = {page.url: html(page.title, *page.links, text=page.text) for page in pages}
    with tempfile.TemporaryDirectory() as folder:
        path = write_warc(Path(folder, "steps.warc.gz"), web)
        for features in ("title", "body"):
            print(time_archive(path, features))
    print("\n| Features | Pages seen | µs per step | Beside the smallest |\n|---|---|---|---|")
    for features in ("title", "body"):
        rows = [time_steps(size, features) for size in SIZES]
        for seen, cost in rows:
            print(f"| {features} | {seen:,} | {cost:.1f} | {cost / rows[0][1]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
