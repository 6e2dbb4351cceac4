"""The guided walk on webs with true boundaries.

    python -m benchmarks.guided DATA [--signals]

DATA is a folder of webs (see benchmarks/webs.py). Each figure is a mean over the tasks of a web,
and then over the webs. --signals also switches each signal off in turn.
"""

import argparse
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from hashlib import sha256
from pathlib import Path
from statistics import mean

from benchmarks.webs import Task, Web, spelt_as_truth, web_folders
from sitewalk.boundary.guided import GuidedWalk
from sitewalk.boundary.guided.judge import SIGNAL_NAMES
from sitewalk.boundary.scope import Scope
from sitewalk.crawling.finding import Finding
from sitewalk.crawling.split import split_sites
from sitewalk.options import CrawlOptions
from sitewalk.web.fetch import Outcome

INNER_SEEDS = 5
CUT_AT = 50
COLUMNS = ("F1", "Foreign", "Inner seeds: F1", "Inner seeds: same home")
COLUMNS += (f"Rules after {CUT_AT} pages: F1", "Split: F1", "Split: same pages")


def crawl(web: Web, seed: str, muted: Collection[str] = (), **limits: int) -> Finding:
    walk = partial(GuidedWalk, seed_is_home=False, corrections={}, muted=muted)
    options = CrawlOptions(archives=(str(web.path),), **limits)
    return web.crawl(seed, options, lambda page, *_: walk(page))


def members(finding: Finding) -> set[str]:
    return {spelt_as_truth(d.url) for d in finding.decisions if d.in_site}


def score(task: Task, finding: Finding) -> tuple[float, float]:
    fetched = (d.url for d in finding.decisions if d.outcome is Outcome.PAGE)
    return task.f1(members(finding)), task.foreign(fetched)


def inner_seeds(web: Web, task: Task) -> list[str]:
    """True pages picked by a hash that has nothing to do with the task's own seed."""
    pages = (url for url in task.pages if (page := web.fetch(url).page) and not page.forwards_to)
    return sorted(pages, key=lambda url: sha256(f"inner {url}".encode()).digest())[:INNER_SEEDS]


def measure(web: Web) -> list[tuple[Task, list[float]]]:
    urls = web.archive.urls()
    pages = [url for url in urls if web.fetch(url).page]
    sites = [members(finding) for finding in split_sites(urls, web.fetch)]
    inner: dict[frozenset[str], list[Finding]] = {}
    rows = []
    for task in web.tasks:
        finding = crawl(web, task.seed)
        found = members(finding)
        if task.pages not in inner:
            inner[task.pages] = [crawl(web, seed) for seed in inner_seeds(web, task)]
        early = Scope(crawl(web, task.seed, max_pages=CUT_AT).site.rules)
        site = max(sites, key=lambda site: len(site & found))
        figures = [
            *score(task, finding),
            mean(task.f1(members(other)) for other in inner[task.pages]),
            mean(other.site.home == finding.site.home for other in inner[task.pages]),
            task.f1(filter(early.contains, pages)),
            task.f1(site),
            task.counted(site) == task.counted(found),
        ]
        rows.append((task, figures))
    return rows


def means(rows: Iterable[Iterable[float]]) -> list[float]:
    return [mean(column) for column in zip(*rows, strict=True)]


def print_table(head: Iterable[str], rows: dict[str, list[float]]) -> None:
    names = list(head)
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")
    for name, figures in rows.items():
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--signals", action="store_true")
    arguments = parser.parse_args()

    by_web: dict[str, list[float]] = {}
    by_kind: defaultdict[str, list[list[float]]] = defaultdict(list)
    by_signal: defaultdict[str, list[list[float]]] = defaultdict(list)
    for web in map(Web, web_folders(arguments.data)):
        rows = measure(web)
        by_web[web.name] = means(figures for _, figures in rows)
        for kind in dict.fromkeys(task.kind for task in web.tasks):
            by_kind[kind].append(means(figures[:2] for task, figures in rows if task.kind == kind))
        for name in SIGNAL_NAMES if arguments.signals else ():
            scores = (score(task, crawl(web, task.seed, [name])) for task in web.tasks)
            by_signal[name].append(means(scores))

    print_table(("Web", *COLUMNS), by_web | {"Mean": means(by_web.values())})
    print_table(("Kind", *COLUMNS[:2]), {kind: means(rows) for kind, rows in by_kind.items()})
    if by_signal:
        print_table(("Without", *COLUMNS[:2]), {s: means(rows) for s, rows in by_signal.items()})


if __name__ == "__main__":
    main()
