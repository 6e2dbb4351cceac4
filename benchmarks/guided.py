"""The guided walk on webs with true boundaries, each left out of the fit that scores it.

    python -m benchmarks.guided DATA... [--held-out OTHER] [--made] [--robustness] [--signals]

Each DATA is a folder of webs (see benchmarks/webs.py), and gets a table. Each figure is a mean over
the tasks of a web, and then over the webs. --held-out scores a folder that has no part in the fit,
and --made scores fresh made webs. --robustness adds other seeds, a cut crawl and `split`, with the
shipped weights. --signals fits again without each piece of evidence, and gives the rise in log loss
on the examples of the webs left out.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

from benchmarks.guided_weights import Case, Example, fit, subject_of, training_examples
from benchmarks.made_sites import sites_to_mount
from benchmarks.made_webs import made_webs
from benchmarks.truth import Truth
from benchmarks.webs import Task, Web, spelt_as_truth, webs_in
from sitewalk.boundary.guided.evidence import Judgement, Weights, weigh
from sitewalk.boundary.guided.judge import Judge
from sitewalk.boundary.guided.nesting import Nesting
from sitewalk.boundary.guided.places import host_of, spot
from sitewalk.boundary.guided.signals.bridges import Pair
from sitewalk.boundary.scope import Scope
from sitewalk.crawling.finding import Finding
from sitewalk.crawling.split import split_sites
from sitewalk.web.fetch import Outcome

MADE_ROUNDS = 3
WRONG_BELOW = 0.9
BINS = 10
FOLDS = 5
INNER_SEEDS = 5
CUT_AT = 50
COLUMNS = ("F1", "Foreign", "Doubts", "Same host: F1")
ROBUSTNESS = ("Inner seeds: F1", "Inner seeds: same home", f"Rules after {CUT_AT} pages: F1")
ROBUSTNESS += ("Split: F1",)


class Score(NamedTuple):
    f1: float
    foreign: float
    doubts: float
    same_host: float


class Result(NamedTuple):
    scores: list[Score]
    decisions: list[tuple[float, bool]]
    """The confidence of each that rested on a sample, and whether it was right."""


class RecordingJudge(Judge):
    """Keeps its last word on each section."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self.last: dict[tuple[str, str], tuple[Case, Judgement]] = {}

    def nested(self, case: Nesting) -> Judgement:
        self.last[subject_of(case)] = case, super().nested(case)
        return self.last[subject_of(case)][1]

    def beside(self, pair: Pair) -> Judgement:
        self.last[subject_of(pair)] = pair, super().beside(pair)
        return self.last[subject_of(pair)][1]


def members(finding: Finding) -> set[str]:
    return {spelt_as_truth(d.url) for d in finding.decisions if d.in_site}


def score(web: Web, task: Task, finding: Finding) -> Score:
    fetched = (d.url for d in finding.decisions if d.outcome is Outcome.PAGE)
    host = host_of(spot(task.seed))
    on_host = (url for url in web.urls() if host_of(spot(url)) == host and web.fetch(url).page)
    doubts = len(finding.site.doubts or ())
    return Score(task.f1(members(finding)), task.foreign(fetched), doubts, task.f1(on_host))


def measure(web: Web, examples: Sequence[Example]) -> Result:
    judge, truth = RecordingJudge(fit(examples, left_out=web.sources)), Truth(web)
    scores = [score(web, task, web.walk(task.seed, judge)) for task in web.tasks]
    decisions = []
    for case, judgement in judge.last.values():
        if isinstance(case, Nesting):
            sample, is_separate = case.inner, truth.nested(case)
        else:
            sample, is_separate = case.theirs, truth.beside(case)
        is_close = judgement.is_doubtful or judgement.is_separate or judgement.looks_apart
        if is_separate is not None and len(sample) > 1 and is_close:
            decisions.append((judgement.confidence, judgement.is_separate == is_separate))
    return Result(scores, decisions)


def calibration(decisions: Sequence[tuple[float, bool]]) -> list[float]:
    """The count, mean confidence, share that is right, and expected calibration error."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for confidence, is_right in decisions:
        gaps[int(confidence * BINS)] += confidence - is_right
    return [len(decisions), *means(decisions), sum(map(abs, gaps.values())) / len(decisions)]


def doubting(scores: Sequence[Score]) -> list[float]:
    wrong = [bool(s.doubts) for s in scores if s.f1 < WRONG_BELOW]
    right = [s.doubts for s in scores if s.f1 >= WRONG_BELOW]
    return [len(scores), len(wrong), mean(wrong) if wrong else float("nan"), mean(right)]


def robustness(web: Web) -> list[float]:
    pages = [url for url in web.urls() if web.fetch(url).page]
    sites = [members(finding) for finding in split_sites(web.urls(), web.fetch)]
    rows = []
    for task in {task.pages: task for task in web.tasks}.values():
        home = web.walk(task.seed, Judge()).site.home
        inner = [web.walk(seed, Judge()) for seed in inner_seeds(web, task)]
        early = Scope(web.walk(task.seed, Judge(), max_pages=CUT_AT).site.rules)
        rows.append(
            [
                mean(task.f1(members(other)) for other in inner),
                mean(other.site.home == home for other in inner),
                task.f1(filter(early.contains, pages)),
                max(map(task.f1, sites)),
            ]
        )
    return means(rows)


def inner_seeds(web: Web, task: Task) -> list[str]:
    """True pages picked by a hash that has nothing to do with the task's own seed."""
    pages = (url for url in task.pages if (page := web.fetch(url).page) and not page.forwards_to)
    return sorted(pages, key=lambda url: sha256(f"inner {url}".encode()).digest())[:INNER_SEEDS]


def log_loss(examples: Sequence[Example], without: str = "") -> float:
    """Summed over the examples, each scored by a fit that saw none of its webs."""
    examples = [
        e._replace(evidence=tuple(piece for piece in e.evidence if piece.name != without))
        for e in examples
    ]
    names, total = sorted(frozenset().union(*(e.sources for e in examples))), 0.0
    for fold in (set(names[first::FOLDS]) for first in range(FOLDS)):
        weights = fit(examples, left_out=fold)
        for example in (e for e in examples if min(e.sources) in fold and e.sources <= fold):
            odds = weigh(list(example.evidence), weights).score
            total += example.weight * np.logaddexp(0, -odds if example.is_separate else odds)
    return total


def means(rows: Iterable[Iterable[float]]) -> list[float]:
    return [mean(column) for column in zip(*rows, strict=True)]


def print_table(head: Iterable[str], rows: dict[str, list[float]]) -> None:
    names = list(head)
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")
    for name, figures in rows.items():
        cells = (str(each) if isinstance(each, int) else f"{each:.3f}" for each in figures)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def report(results: dict[str, list[Result]]) -> None:
    rows = {name: means(s for r in each for s in r.scores) for name, each in results.items()}
    print_table(("Web", *COLUMNS), rows | {"Mean": means(rows.values())})
    every = [result for each in results.values() for result in each]
    if decisions := [decision for result in every for decision in result.decisions]:
        head = ("Webs", "Close decisions", "Confidence", "Right", "Calibration error")
        print_table(head, {"All": calibration(decisions)})
    print_table(
        ("Webs", "Tasks", f"Below F1 {WRONG_BELOW}", "With a doubt", "Doubts on the others"),
        {"All": doubting([score for result in every for score in result.scores])},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--held-out", type=Path)
    parser.add_argument("--made", action="store_true")
    parser.add_argument("--robustness", action="store_true")
    parser.add_argument("--signals", action="store_true")
    arguments = parser.parse_args()

    folders = {folder: webs_in(folder) for folder in arguments.data}
    sources = [web for webs in folders.values() for web in webs]
    if arguments.held_out:
        folders[arguments.held_out] = webs_in(arguments.held_out)
    examples = training_examples(sources)
    for folder, webs in folders.items():
        print(f"\n## {folder}")
        report({web.name: [measure(web, examples)] for web in webs})
        if arguments.robustness:
            rows = {web.name: robustness(web) for web in webs}
            print_table(("Web", *ROBUSTNESS), rows | {"Mean": means(rows.values())})
    if arguments.made:
        made = defaultdict(list)
        for web in made_webs(sites_to_mount(sources), MADE_ROUNDS, "scoring"):
            made[web.name].append(measure(web, examples))
        print("\n## Made webs")
        report(made)
    if arguments.signals:
        whole, weights = log_loss(examples), fit(examples)
        rows = {name: [weights[name], log_loss(examples, name) - whole] for name in weights}
        print_table(("Evidence", "Weight", "Log loss without it"), rows)


if __name__ == "__main__":
    main()
