"""Content told from junk on real applications: python -m benchmarks.content FOLDER...

Each FOLDER has a folder for each application, with `pages.warc.gz` and a `truth.json` of `seed`,
`content` and perhaps `same`, `either`, `cornerstones` and `documents`. Each site gets a default
crawl, in which a URL that its capture lacks answers 404, by weights fitted without its family.
"""

import argparse
from collections import defaultdict
from statistics import mean

from benchmarks.content.captures import captured_sites, using
from benchmarks.content.fit import examples_of, fit
from benchmarks.content.scrambling import scrambled
from sitewalk.content.kinds.weighing import shipped_weights

COLUMNS = ("F1", "recall", "requests", "corner", "doubts", "scrambled")
_GOOD_F1 = 0.9


def measure(site, verdicts):
    """`verdicts` gains whether each call was right, by its confidence."""
    (stored, decisions), asked = site.judged()
    members = [decision for decision in decisions if decision.in_site]
    for decision, is_content in zip(members, site.labels([d.url for d in members]), strict=True):
        if is_content is not None:
            is_right = is_content == (decision.kind == "content")
            verdicts[min(9, int(10 * decision.kind_confidence))].append(is_right)
    corners, same = site.truth.get("cornerstones"), site.truth.get("same", {})
    keys = {same.get(url, url) for url, _ in stored.key_pages[:10]}
    other = scrambled(site)
    return (
        *site.score(decision.url for decision in members if decision.kind == "content"),
        len(asked) / len(site.content),
        len(keys.intersection(corners)) / len(corners) if corners else None,
        len(stored.kind_doubts),
        other.score(d.url for d in other.judged()[0].decisions if d.kind == "content")[0],
    )


def show(name, values):
    cells = ("-" if value is None else format(value, ".3f") for value in values)
    print(f"{name:16}", *(f"{cell:>9}" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--shipped", action="store_true", help="use the shipped weights for all")
    given = parser.parse_args()
    sites = list(captured_sites(given.folders))
    examples = [] if given.shipped else examples_of(sites)
    print(" " * 16, *(f"{column:>9}" for column in COLUMNS))
    rows, verdicts = [], defaultdict(list)
    for site in sites:
        others = [example for example in examples if example.family != site.family]
        with using(fit(others) if others else shipped_weights()):
            rows.append(measure(site, verdicts))
        show(site.name, rows[-1])
    known = [[value for value in column if value is not None] for column in zip(*rows, strict=True)]
    show("mean", [mean(column) if column else None for column in known])
    weak = [doubts for f1, *_, doubts, _ in rows if f1 < _GOOD_F1]
    print(f"Of {len(weak)} sites under F1 {_GOOD_F1}, {sum(map(bool, weak))} have a doubt")
    for tenth, rights in sorted(verdicts.items()):
        print(f"Confidence from {tenth / 10}: {mean(rights):.2f} of {len(rights):,} are right")


if __name__ == "__main__":
    main()
