"""The figures of docs/topics.md, through the real crawl, store and classifier.

    python -m benchmarks.topics DATA [--parts PART...] [--db FOLDER] [--sets NAME...]

DATA has a folder for each set, with labels.csv and pages.warc.gz.
"""

import argparse
import logging
import random
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import mean, stdev
from typing import get_args

from benchmarks.topic_classes import IAB, NEAREST_TOPICS, PASSAGE_TOPICS, SUBTOPICS
from sitewalk.batch.examples import read_examples, site_options, training_set
from sitewalk.batch.labels import read_labels
from sitewalk.db import open_store
from sitewalk.topics.adapting import adapt_model
from sitewalk.topics.answer import DEFAULT_THRESHOLD, Method
from sitewalk.topics.embeddings import DEFAULT_ENCODER, Encoder
from sitewalk.topics.measures import answer_of, measure
from sitewalk.topics.named import model_from_sentences, model_from_words
from sitewalk.topics.readymade import iab_model, ready_made_model, ready_made_topics
from sitewalk.topics.training import Settings, train_model
from sitewalk.web.urls import hostname, spellings

TRAINED_SETS = [
    "webkb-sites",
    "adflex-sites",
    "dmoz-homepages",
    "ru-business",
    "kaggle-websites",
    "dmoz-topics",
]
FINER_SETS = ["dmoz-homepages", "ru-business", "kaggle-websites"]
LEARNT_SETS = ["dmoz-topics", "dmoz-homepages"]
FEW, DRAWS = 10, 5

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
        drawn = draw(training, FEW, seed)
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


def from_names_alone(name, column, sites, make_model):
    _, test = halves(sites)
    result = measure(answers(make_model(sorted({site.label for site in sites})), test))
    note("--labels", column, name, result.macro_f1, result.macro_f1_error)
    note("--labels", f"{column}: calibration error", name, result.calibration_error)


def note_share(table, column, name, hits):
    share = mean(hits or [0])
    note(table, column, name, share, (share * (1 - share) / max(len(hits), 1)) ** 0.5)


def ready_made(name, sites, learnt_hosts):
    model = ready_made_model()
    given = {"train": [], "test": []}
    for site in in_ready_made_topics(sites):
        if site.host not in learnt_hosts:
            given[site.split].append(answer_of(model, site.text, site.label))
    for column, rows in (
        ("Test rows", given["test"]),
        ("All rows", given["train"] + given["test"]),
    ):
        note_share("Ready-made model", column, name, [a.label == a.truth for a in rows])
    note_confidence("Ready-made model", name, rows)


def draw(sites, each, seed, topics=None):
    by_class = defaultdict(list)
    for site in random.Random(seed).sample(sites, len(sites)):
        by_class[site.label].append(site)
    return [site for own in list(by_class.values())[:topics] for site in own[:each]]


def in_ready_made_topics(sites):
    nearest = {label: topic for topic, labels in NEAREST_TOPICS.items() for label in labels}
    renamed = (replace(s, label=nearest.get(s.label, s.label.split("/")[0])) for s in sites)
    return [site for site in renamed if site.label in ready_made_topics()]


def accuracy(model, sites):
    return mean(answer.label == answer.truth for answer in answers(model, sites))


def improved(name, sample, best, learnt_hosts):
    """Accuracy on test rows, with labels drawn from the training rows."""
    table = "Labels in the ready-made topics"
    (training, test), (own_training, own_test) = (
        halves(in_ready_made_topics(sites)) for sites in (sample, best)
    )
    test, own_test = ([s for s in rows if s.host not in learnt_hosts] for rows in (test, own_test))
    base, figures = answers(ready_made_model(), test), defaultdict(list)
    note_share(table, "Ready-made", name, [answer.label == answer.truth for answer in base])
    for seed in range(DRAWS):
        alone = train_model(*training_set(draw(own_training, 3, seed)), Settings())
        figures["3 a class, alone"].append(accuracy(alone, own_test))
        given = answers(adapt_model(*training_set(draw(training, 3, seed))), test)
        figures["3 a class, improving it"].append(mean(a.label == a.truth for a in given))
        figures["Its calibration error"].append(measure(given).calibration_error)
        few = draw(training, 2, seed, topics=2)
        model, labelled = adapt_model(*training_set(few, 1)), {site.label for site in few}
        before, after = (
            mean(a.label == a.truth for a in rows if a.truth not in labelled)
            for rows in (base, answers(model, test))
        )
        figures["2 in two topics: change in the others"].append(after - before)
    for column, values in figures.items():
        note(table, column, name, mean(values), stdev(values) / DRAWS**0.5)


def languages(sites):
    model, right = ready_made_model(), defaultdict(list)
    for site in sites:
        label = answer_of(model, site.text, "").label
        right[site.host.partition(".")[0]].append(label in PASSAGE_TOPICS[site.label])
    for language, hits in right.items():
        note_share("Ready-made model on sib-languages", "Accuracy", language, hits)


def finer_answers(name, sites, model, table, truths):
    """`truths` gives the acceptable answers for a class, as `label` or as `label > subtopic`."""
    _, test = halves(sites)
    named = [(model.name("", s.text), truths(s.label)) for s in test if s.text and truths(s.label)]
    hits = [(t.status, t.label in {a.partition(" > ")[0] for a in own}) for t, own in named]
    note_share(table, "Label right", name, [hit for _, hit in hits])
    note_share(table, "Share ok", name, [status == "ok" for status, _ in hits])
    note_share(table, "Right when ok", name, [hit for status, hit in hits if status == "ok"])
    finer = [(topic, own) for topic, own in named if all(" > " in answer for answer in own)]
    note_share(table, "Subtopic given", name, [bool(topic.subtopic) for topic, _ in finer])
    hits = [f"{t.label} > {t.subtopic}" in own for t, own in finer if t.subtopic]
    note_share(table, "Both right when given", name, hits)


def run(data, name, db, encoder, parts):
    rows = read_labels(data / name / "labels.csv")
    options = site_options({"archives": data / name / "pages.warc.gz"})

    @cache
    def sites(reading):
        with open_store(db / name, "create") as store:
            return read_examples(store, rows, reading, options)

    if name in TRAINED_SETS:
        for method in get_args(Method)[::-1]:
            if ("best" if method == "best" else "paper") in parts:
                fully_trained(name, method, sites(method), Settings(method=method))
        if "few" in parts:
            with_few_labels(name, "best", sites("best"), Settings())
        if "labels" in parts:
            from_names_alone(name, "Macro-F1", sites("sample"), by_words)
        if "embeddings" in parts:
            settings = Settings(encoder=encoder)
            fully_trained(name, "best + embeddings", sites("best"), settings)
            with_few_labels(name, "best + embeddings", sites("best"), settings)
            by_sentences = partial(model_from_sentences, encoder=encoder)
            from_names_alone(name, "With a sentence model", sites("best"), by_sentences)
    if "ready-made" in parts and name in TRAINED_SETS[2:]:
        ready_made(name, sites("sample"), learnt_hosts(data))
    if "improved" in parts and name in TRAINED_SETS[2:]:
        improved(name, sites("sample"), sites("best"), learnt_hosts(data))
    if "languages" in parts and name == "sib-languages":
        languages(sites("sample"))
    if "finer" in parts and name in FINER_SETS:
        finer_answers(name, sites("sample"), ready_made_model(), "Subtopics", SUBTOPICS.get)
        finer_answers(name, sites("sample"), iab_model(), "--taxonomy iab", IAB.get)


def by_words(labels):
    return model_from_words(dict.fromkeys(labels, ""))


def learnt_hosts(data):
    rows = [row for name in LEARNT_SETS for row in read_labels(data / name / "labels.csv")]
    learnt, _ = halves(rows)
    return {hostname(spellings(row.url)[0]).removeprefix("www.") for row in learnt}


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
    parts = ["paper", "best", "few", "labels", "ready-made", "improved", "languages", "finer"]
    parts += ["embeddings"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=[*TRAINED_SETS, "sib-languages"])
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts)
    parser.add_argument("--db", type=Path, help="keep the stores here, for the next run")
    arguments = parser.parse_args()
    logging.basicConfig()
    encoder = Encoder(DEFAULT_ENCODER) if "embeddings" in arguments.parts else None
    if encoder:
        encoder.encode = cache(encoder.encode)
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.sets:
            run(arguments.data, name, arguments.db or Path(scratch), encoder, arguments.parts)
    for title, columns in tables.items():
        print_table(title, columns)


if __name__ == "__main__":
    main()
