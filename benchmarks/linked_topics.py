"""Whether the topics of linked sites help the ready-made model. sitewalk does not use them.

    python -m benchmarks.linked_topics DATA [SET...]

A site's log chances get a weight times the mean chances of the sites that its own text cites, or
that cite it. The weight is chosen on training rows. Only sets with whole HTML have links.
"""

import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.topics import in_ready_made_topics, learnt_hosts
from sitewalk.batch.examples import read_examples, site_options
from sitewalk.batch.gathered import site_of_seed
from sitewalk.batch.labels import read_labels
from sitewalk.db import open_store
from sitewalk.stages.citations import site_links
from sitewalk.topics.readymade import ready_made_model

WEIGHTS = (0, 0.5, 1, 2, 4, 8)


def read(folder):
    """The readable sites by home, and each one's neighbours."""
    rows = read_labels(folder / "labels.csv")
    options = site_options({"archives": folder / "pages.warc.gz"})
    with TemporaryDirectory() as db, open_store(db, "create") as store:
        sites = read_examples(store, rows, "sample", options)
        by_home = {site_of_seed(store, site.url).home: site for site in sites if site.text}
        neighbours = defaultdict(set)
        for link in site_links(store):
            if link.body_links and {link.source, link.target} <= by_home.keys():
                neighbours[link.source].add(link.target)
                neighbours[link.target].add(link.source)
    return by_home, neighbours


def measure(folder, learnt):
    model, (sites, neighbours) = ready_made_model(), read(folder)
    chances = {home: model.probabilities(site.text) for home, site in sites.items()}
    hits, linked = {"train": [], "test": []}, 0
    for home, site in sites.items():
        for known in in_ready_made_topics([site]):
            if site.split == "test" and site.host in learnt:
                continue
            hint = np.mean([chances[other] for other in neighbours[home]] or [0], axis=0)
            labels = [model.classes[(np.log(chances[home]) + w * hint).argmax()] for w in WEIGHTS]
            hits[site.split].append([label == known.label for label in labels])
            linked += site.split == "test" and bool(neighbours[home])
    training, test = (np.array(hits[split]) for split in ("train", "test"))
    chosen = training.mean(axis=0).argmax()
    without, with_links = test[:, 0], test[:, chosen]
    return (
        f"| {folder.name} | {len(test)} | {linked} | {WEIGHTS[chosen]} | {without.mean():.3f} "
        f"| {with_links.mean():.3f} | {(with_links > without).sum()} "
        f"| {(with_links < without).sum()} | {test.mean(axis=0).max():.3f} |"
    )


def main(data, names):
    print("| Set | Test rows | Linked | Weight | Without | With | Mended | Spoilt | Any weight |")
    for name in names or ("dmoz-homepages", "ru-business"):
        print(measure(data / name, learnt_hosts(data)), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
