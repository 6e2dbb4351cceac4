"""Whether the guided walk's cost for a page grows with the site.

    python -m benchmarks.guided_scale [--pages 100000]

The walk alone is driven over a made-up site that has a directory for every page.
"""

import argparse
import time
from collections import deque

import psutil

from sitewalk.boundary.guided import GuidedWalk
from sitewalk.crawling.crawl import WINDOW
from sitewalk.web.design import Design
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page

ROOT = "https://acme.test/"
STAGES = 5


def address(number: int) -> str:
    return f"{ROOT}topic-{number % 40}/post-{number}/" if number else ROOT


def made_up_page(url: str, size: int) -> Page:
    number = int(url.rpartition("-")[2].rstrip("/")) if "post-" in url else 0
    menu = tuple(map(address, range(12)))
    onward = (address(n % size) for n in range(10 * number, 10 * number + 30))
    return Page(
        url=url,
        title=f"Post {number} | Acme",
        links=dict.fromkeys([*menu, *onward, f"https://far{number % 999}.test/{number}"], ""),
        design=Design(stylesheets=(f"{ROOT}style.css",), menu=menu, logo_link=ROOT),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    size = parser.parse_args().pages
    process, stage = psutil.Process(), size // STAGES
    walk = GuidedWalk(made_up_page(ROOT, size), seed_is_home=False, corrections={})
    out: deque[str] = deque()
    clock, memory = time.process_time(), process.memory_info().rss
    print("| Pages | ms per page | kB per page |\n|---|---|---|")
    while True:
        while len(out) < WINDOW and (url := walk.next_url()):
            out.append(url)
        if not out:
            break
        url = out.popleft()
        walk.observe(Fetch(url=url, outcome=Outcome.PAGE, page=made_up_page(url, size)))
        if (walk.steps + 1) % stage == 0:
            spent, clock = time.process_time() - clock, time.process_time()
            grown = (process.memory_info().rss - memory) / walk.steps
            print(f"| {walk.steps + 1:,} | {1000 * spent / stage:.2f} | {grown / 1000:.1f} |")
    members = sum(verdict.in_site for verdict in walk.boundary().verdicts.values())
    print(f"\nThe boundary of {members:,} pages took {time.process_time() - clock:.1f} s.")


if __name__ == "__main__":
    main()
