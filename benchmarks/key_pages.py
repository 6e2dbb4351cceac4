"""Skipping and key pages on real sites: python -m benchmarks.key_pages FOLDER

FOLDER has the webs of benchmarks.guided. It names every content page that skipping loses, and
prints the first six key pages of each site of 20 pages or more, for a person to read.
"""

import re
import sys
from pathlib import Path

from benchmarks.content.captures import Site
from benchmarks.webs import Web
from sitewalk.crawling.crawl import Crawl
from sitewalk.options import CrawlOptions
from sitewalk.stages.kinds import with_kinds

# Wider than the product's own list, and applied to the whole URL and title.
SMALL_PRINT = re.compile(
    r"privacy|cookie|terms|legal|polic(?:y|ies)|licen[cs]|imprint|copyright|conduct|disclaim"
    r"|log-?in|sign-?(?:in|up)|sitemap|accessibility|personuppgift|kakor|/cart|/account",
    re.I,
)


def crawled(web, seed, **options):
    crawl = Crawl(seed, CrawlOptions(archives=(str(web.path),), **options))
    while not crawl.stopped:
        crawl.receive(web.fetch(crawl.wanted.popleft()))
    return with_kinds(Site(web.name, {"content": ()}, web.fetch), crawl.finding())


def main():
    lost_in_all, content_in_all, good, homes = 0, 0, [], set()
    for tasks in sorted(Path(sys.argv[1]).glob("*/tasks.json")):
        web = Web(tasks.parent)
        if sys.argv[2:] and web.name not in sys.argv[2:]:
            continue
        for task in web.tasks:
            site, decisions = crawled(web, task.seed)
            if site.home in homes:
                continue
            homes.add(site.home)
            kept = {d.url for d in decisions if d.in_site or d.same_as}
            every = crawled(web, task.seed, every_url=True).decisions
            content = [d.url for d in every if d.kind == "content"]
            lost = [url for url in content if url not in kept]
            lost_in_all, content_in_all = lost_in_all + len(lost), content_in_all + len(content)
            if lost:
                print(f"LOST {len(lost)} on {site.home}: {lost[:3]}")
            if site.pages >= 20:
                titles = {decision.url: decision.title for decision in decisions}
                first, *rest = (url for url, _ in site.key_pages[:6])
                paths = [url.removeprefix(site.home.rpartition("/")[0]) for url in rest]
                texts = (f"{p} {titles[u]}" for p, u in zip(paths, rest, strict=True))
                good.append(first == site.home and not any(map(SMALL_PRINT.search, texts)))
                print(
                    "ok " if good[-1] else "BAD",
                    site.home,
                    *site.kinds.values(),
                    *paths,
                    flush=True,
                )
    print(f"Content pages lost by skipping: {lost_in_all} of {content_in_all:,}")
    print(f"Home first and no small print among the first six: {sum(good)} of {len(good)} sites")


if __name__ == "__main__":
    main()
