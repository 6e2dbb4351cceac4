"""The boundary paper's walks and representations, beside three plain URL rules.

    python -m benchmarks.walks DATA [--plots docs/images]

DATA is a folder of webs (see benchmarks/webs.py). Each figure is a mean over the tasks of a web,
and then over the webs.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from benchmarks.walk_plots import STEPS, plot_curves
from benchmarks.webs import Task, Web, spelt_as_truth, web_folders
from sitewalk.boundary.paper import start_paper_walk
from sitewalk.boundary.paper.measures import Measures, measure
from sitewalk.options import CrawlOptions, Features
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import place

WALKS = ("mhrw", "bf", "df", "rw", "sarw")
SETTINGS = [(walk, "title") for walk in WALKS]
SETTINGS += [("mhrw", features) for features in get_args(Features) if features != "title"]
PAPER_STEPS = 25_000
NO_LIMIT = 10**9

# Each gives the prefix of the site from the parts of the seed: host, directories, file name.
URL_RULES: dict[str, Callable[[list[str]], list[str]]] = {
    "Same host": lambda parts: parts[:1],
    "Seed's directory": lambda parts: parts[:-1],
    "Host + first directory": lambda parts: parts[:-1][:2],
}
COLUMNS = ("F1", "Foreign", "Accuracy", "Precision", "Recall", "F", "Score")
COLUMNS += ("Coverage K_T", "Coverage K_N", "Steps", "ms per step")


class Result(NamedTuple):
    figures: Sequence[float]
    """As in COLUMNS."""
    curves: Sequence[Measures]
    """After each of STEPS."""


def run_walk(web: Web, task: Task, walk: str, features: str, noise: set[str]) -> Result:
    visits: list[tuple[int, str, bool]] = []
    start = time.process_time()
    finding = web.crawl(
        task.seed,
        _options(walk, features),
        lambda seed, options, _: start_paper_walk(seed, options, lambda *v: visits.append(v)),
    )
    seconds = time.process_time() - start

    # A page may be stored under a plainer URL than the one that the walk knows it by.
    names = {d.url: spelt_as_truth(d.same_as or d.url) for d in finding.decisions}
    clusters: dict[bool, set[str]] = {True: {spelt_as_truth(finding.site.home)}, False: set()}
    curves = []
    visits.reverse()
    for last_step in (*STEPS, NO_LIMIT):
        while visits and visits[-1][0] <= last_step:
            _, url, in_site = visits.pop()
            clusters[in_site].add(names[url])
            clusters[not in_site].discard(names[url])
        curves.append(measure(clusters[True], clusters[False], task.pages, noise))

    f1 = task.f1(d.url for d in finding.decisions if d.in_site)
    foreign = task.foreign(d.url for d in finding.decisions if d.outcome is Outcome.PAGE)
    steps = finding.site.steps
    return Result([f1, foreign, *curves[-1], steps, 1_000 * seconds / max(1, steps)], curves[:-1])


def run_rule(web: Web, task: Task, rule: str, noise: set[str]) -> Result:
    """Follow links from the seed, to URLs that start with the rule's prefix."""
    prefix = "/".join(URL_RULES[rule](place(task.seed).partition("?")[0].split("/"))) + "/"
    urls, queued, found = [task.seed], {task.seed}, set()
    for url in urls:
        fetch = web.fetch(url)
        if fetch.page:
            found.add(url)
        for link in fetch.page.neighbours() if fetch.page else filter(None, [fetch.target]):
            if link not in queued and place(link).startswith(prefix):
                queued.add(link)
                urls.append(link)
    measures = measure(task.counted(found), set(), task.pages, noise)
    return Result([task.f1(found), task.foreign(found), *measures, np.nan, np.nan], [])


def run_web(web: Web) -> dict[str, Result]:
    results: dict[str, list[Result]] = {}
    for task in web.tasks:
        # This also parses the pages, which keeps parsing out of the times.
        everything = web.crawl(task.seed, _options("bf", "title")).decisions
        noise = task.counted(d.url for d in everything if d.outcome is Outcome.PAGE) - task.pages
        for walk, features in SETTINGS:
            result = run_walk(web, task, walk, features, noise)
            results.setdefault(f"{walk.upper()}, {features}", []).append(result)
        for rule in URL_RULES:
            results.setdefault(rule, []).append(run_rule(web, task, rule, noise))
    return {method: _mean(each) for method, each in results.items()}


def _options(walk: str, features: str) -> CrawlOptions:
    """As in the paper, the baselines run until they have seen every page."""
    steps = NO_LIMIT if walk in ("bf", "df") else PAPER_STEPS
    return CrawlOptions(walk=walk, features=features, max_steps=steps, max_pages=NO_LIMIT)


def _mean(results: Iterable[Result]) -> Result:
    return Result(*(np.mean(part, axis=0) for part in zip(*results, strict=True)))


def _print_table(heads: Sequence[str], rows: dict[str, Sequence[float]]) -> None:
    print("\n| | " + " | ".join(heads) + " |\n" + "|---" * (len(heads) + 1) + "|")
    styles = [{"Steps": ",.0f", "ms per step": ".3f"}.get(head, ".2f") for head in heads]
    for name, figures in rows.items():
        cells = ("" if np.isnan(x) else format(x, s) for x, s in zip(figures, styles, strict=True))
        print(f"| {name} | " + " | ".join(cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--plots", type=Path, help="a folder for the plots; needs matplotlib")
    arguments = parser.parse_args()

    webs = {folder.name: run_web(Web(folder)) for folder in web_folders(arguments.data)}
    methods = list(next(iter(webs.values())))
    means = {method: _mean(web[method] for web in webs.values()) for method in methods}
    _print_table(COLUMNS, {method: mean.figures for method, mean in means.items()})
    print("\nF1 for each web:")
    _print_table(
        methods, {name: [web[m].figures[0] for m in methods] for name, web in webs.items()}
    )
    print(f"\n{time.process_time() / 60:.1f} minutes of CPU time.")
    if arguments.plots:
        curves = {walk.upper(): means[f"{walk.upper()}, title"].curves for walk in WALKS}
        plot_curves(curves, arguments.plots)


if __name__ == "__main__":
    main()
