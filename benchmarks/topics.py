"""The tables of docs/topics.md, through the real crawl, store and classifier.

    python -m benchmarks.topics DATA [--parts PART...] [--db FOLDER] [--sets NAME...]

DATA has a folder for each set, with labels.csv and pages.warc.gz.
"""

import argparse
import logging
import random
import sys
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean, stdev
from typing import get_args

from sitewalk.batch.examples import read_examples, site_options, training_set
from sitewalk.batch.labels import read_labels
from sitewalk.db import open_store
from sitewalk.topics.answer import DEFAULT_THRESHOLD, Method
from sitewalk.topics.embeddings import DEFAULT_ENCODER, Encoder
from sitewalk.topics.measures import answer_of, measure
from sitewalk.topics.model import model_from_names
from sitewalk.topics.readymade import ready_made_model
from sitewalk.topics.training import Settings, train_model
from sitewalk.web.urls import hostname, spellings

SETS = [
    "webkb-sites",
    "adflex-sites",
    "dmoz-homepages",
    "ru-business",
    "kaggle-websites",
    "dmoz-topics",
]
FEW, DRAWS = 10, 5
NEAREST_TOPICS = {
    "Arts": ["Photography", "Streaming Services"],
    "Business": ["Business/Corporate"],
    "Computers": ["Computers and Technology", "software"],
    "Health": ["Health and Fitness", "dental"],
    "Home": ["Food"],
    "Recreation": ["Travel", "travel"],
    "Reference": ["Education", "schools"],
    "Shopping": ["E-Commerce", "clothing", "furniture"],
    "Society": ["Law and Government", "government", "legal"],
}

tables = defaultdict(lambda: defaultdict(dict))


def note(table, column, name, value, error=None):
    tables[table][column][name] = value, error
    print(f"{name}: {table}: {column}: {value:.3f}", file=sys.stderr, flush=True)


def answers(model, sites):
    return [answer_of(model, site.text, site.label) for site in sites]


def halves(sites):
    return ([site for site in sites if site.split == split] for split in ("train", "test"))


def note_confidence(table, name, given):
    sure = [a.label == a.truth for a in given if a.confidence >= DEFAULT_THRESHOLD]
    note(table, "Calibration error", name, measure(given).calibration_error)
    note(table, "Share ok", name, len(sure) / len(given))
    note(table, "Accuracy when ok", name, mean(sure or [0]))


def fully_trained(name, column, sites, settings):
    training, test = halves(sites)
    given = answers(train_model(*training_set(training), settings), test)
    result = measure(given)
    note("Macro-F1", column, name, result.macro_f1, result.macro_f1_error)
    for key in ("macro_p", "macro_r", "micro_p"):
        note(key, column, name, getattr(result, key))
    if column == "best":
        note_confidence("Confidence of best", name, given)


def with_few_labels(name, column, sites, settings):
    training, test = halves(sites)
    results = []
    for seed in range(DRAWS):
        by_class = defaultdict(list)
        for site in random.Random(seed).sample(training, len(training)):
            by_class[site.label].append(site)
        drawn = [site for own in by_class.values() for site in own[:FEW]]
        results.append(measure(answers(train_model(*training_set(drawn), settings), test)))
    scores = [result.macro_f1 for result in results]
    error = (stdev(scores) ** 2 / DRAWS + mean(r.macro_f1_error for r in results) ** 2) ** 0.5
    note("Macro-F1 with few labels", column, name, mean(scores), error)
    note(
        "Calibration error with few labels",
        column,
        name,
        mean(r.calibration_error for r in results),
    )


def from_names_alone(name, sites, encoder):
    _, test = halves(sites)
    result = measure(answers(model_from_names(sorted({s.label for s in sites}), encoder), test))
    note("Macro-F1 with few labels", "names alone", name, result.macro_f1, result.macro_f1_error)
    note("Calibration error with few labels", "names alone", name, result.calibration_error)


def ready_made(name, sites, learnt_hosts):
    model = ready_made_model()
    nearest = {label: topic for topic, labels in NEAREST_TOPICS.items() for label in labels}
    given = {"train": [], "test": []}
    for site in sites:
        topic = nearest.get(site.label, site.label.split("/")[0])
        if topic in model.classes and site.host not in learnt_hosts:
            given[site.split].append(answer_of(model, site.text, topic))
    for column, rows in (
        ("Test rows", given["test"]),
        ("All rows", given["train"] + given["test"]),
    ):
        right = mean(answer.label == answer.truth for answer in rows)
        note("Ready-made model", column, name, right, (right * (1 - right) / len(rows)) ** 0.5)
    note_confidence("Ready-made model", name, rows)


def run(data, name, db, encoder, parts):
    rows = read_labels(data / name / "labels.csv")
    options = site_options({"archives": data / name / "pages.warc.gz"})
    methods = get_args(Method) if "paper" in parts else ["best"]
    with open_store(db / name, "create") as store:
        by_method = {method: read_examples(store, rows, method, options) for method in methods}
    sites = by_method["best"]
    for method in reversed(methods if "best" in parts else methods[1:]):
        fully_trained(name, method, by_method[method], Settings(method=method))
    if "few" in parts:
        with_few_labels(name, "best", sites, Settings())
    if "embeddings" in parts:
        fully_trained(name, "best + embeddings", sites, Settings(encoder=encoder))
    if "few-embeddings" in parts:
        with_few_labels(name, "best + embeddings", sites, Settings(encoder=encoder))
        from_names_alone(name, sites, encoder)
    if "ready-made" in parts and name in SETS[2:]:
        learnt, _ = halves(read_labels(data / "dmoz-topics" / "labels.csv"))
        hosts = {hostname(spellings(row.url)[0]).removeprefix("www.") for row in learnt}
        ready_made(name, sites, hosts)


def print_table(title, columns):
    def cell(value, error=None):
        return f"{value:.3f}" + (f" ± {error:.3f}" if error else "")

    print(f"\n{title}\n\n| Set | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(cell(*column[name]) for column in columns.values())} |")
    means = []
    for column in columns.values():
        values, errors = zip(*column.values(), strict=True)
        means.append(cell(mean(values), sum((e or 0) ** 2 for e in errors) ** 0.5 / len(errors)))
    print(f"| Mean | {' | '.join(means)} |")


def main():
    parts = ["paper", "best", "few", "ready-made", "embeddings", "few-embeddings"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts)
    parser.add_argument("--db", type=Path, help="keep the stores here, for the next run")
    arguments = parser.parse_args()
    logging.basicConfig()
    encoder = Encoder(DEFAULT_ENCODER) if set(parts[-2:]) & set(arguments.parts) else None
    if encoder:
        encoder.encode = cache(encoder.encode)
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.sets:
            run(arguments.data, name, arguments.db or Path(scratch), encoder, arguments.parts)
    for title, columns in tables.items():
        print_table(title, columns)


if __name__ == "__main__":
    main()
