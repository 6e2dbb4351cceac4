"""Measuring a model, or a method, on a label file."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Unpack

from sitewalk.batch import examples
from sitewalk.batch.examples import LabelledSite
from sitewalk.batch.labels import read_labels
from sitewalk.batch.models import Embeddings, choose_model, training_settings
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CrawlKeywords
from sitewalk.outputs.confusion_plot import check_picture, draw_confusions
from sitewalk.outputs.files import output_path
from sitewalk.progress import Progress
from sitewalk.topics.answer import Method
from sitewalk.topics.measures import Answer, Evaluation, answer_of, measure
from sitewalk.topics.model import Model

if TYPE_CHECKING:
    from sitewalk.topics.training import Settings

logger = logging.getLogger(__name__)

FOLDS = 5


def evaluate(
    labels: AnyPath,
    model: AnyPath | None = None,
    *,
    method: Method | None = None,
    embeddings: Embeddings = False,
    tag_weights: Mapping[str, float] | None = None,
    plot: AnyPath | None = None,
    db: Db = None,
    **options: Unpack[CrawlKeywords],
) -> Evaluation:
    """Score `model` on a label file's test rows, or on all of them if none is marked test.

    With no model, train one by `method` on the other rows; with no test rows either,
    cross-validate. `plot` names a picture for the confusion matrix.
    """
    crawling, rows = examples.site_options(options), read_labels(labels)
    picture = check_picture(output_path(plot, "--plot", [labels, model])) if plot else None
    tested = [row for row in rows if row.split == "test"]
    if model is None:
        examples.check_classes([row for row in rows if row.split == "train"], labels)
        settings = training_settings(
            method or "best", embeddings, tag_weights, crawling.random_seed
        )
        with open_store(db, "create") as store:
            sites = examples.read_examples(store, rows, settings.method, crawling)
        result = _train_and_test(sites, settings) if tested else _cross_validate(sites, settings)
    else:
        given = choose_model(model, None, embeddings)
        if tag_weights or method not in (None, given.method):
            raise InputError(
                f"{model} is already trained, with --method {given.method}.\n"
                "Leave out --model to train another way."
            )
        if not tested:
            logger.warning("No row is marked test, so all are scored, even any that it learnt.")
        with open_store(db, "create") as store:
            result = _test(
                given, examples.read_examples(store, tested or rows, given.method, crawling)
            )
    if picture:
        draw_confusions(result, picture)
    return result


def _train_and_test(sites: Sequence[LabelledSite], settings: "Settings") -> Evaluation:
    training = [site for site in sites if site.split == "train"]
    model = _train(training, settings)
    examples.warn_of_small_classes(training, "learn from", "expect poor answers")
    return _test(model, [site for site in sites if site.split == "test"])


def _train(sites: Sequence[LabelledSite], settings: "Settings") -> Model:
    from sitewalk.topics.training import train_model

    return train_model(*examples.training_set(sites), settings)


def _test(model: Model, sites: Sequence[LabelledSite]) -> Evaluation:
    known = {name.casefold(): name for name in model.classes}
    sites = [replace(site, label=known.get(site.label.casefold(), site.label)) for site in sites]
    if unknown := sorted({site.label for site in sites} - set(model.classes)):
        logger.warning("The model lacks these classes, so gets them wrong: %s.", ", ".join(unknown))
    examples.warn_of_small_classes(sites, "test on", "their figures mean little")
    return measure([answer_of(model, site.text, site.label) for site in sites])


def _cross_validate(sites: Sequence[LabelledSite], settings: "Settings") -> Evaluation:
    examples.training_set(sites)
    examples.warn_of_small_classes(sites, "cross-validate", "their figures mean little")
    hosts_of = Counter(label for label, _ in {(site.label, site.host) for site in sites})
    if lone := sorted(label for label, hosts in hosts_of.items() if hosts == 1):
        logger.warning(
            "These classes are each on one host, so are never learnt when they are tested, and "
            "score 0: %s. A split column would choose the test rows instead.",
            ", ".join(lone),
        )
    folds = deal_hosts(sites, settings.random_seed)
    progress = Progress("Folds", len(folds))
    answers: list[Answer] = []
    for done, hosts in enumerate(folds):
        progress.update(done)
        training = [site for site in sites if site.host not in hosts]
        if len({site.label for site in training if site.text}) < 2:
            raise InputError(
                "Cannot cross-validate with each host on one side: too few hosts have each class."
                "\nLabel sites on more hosts, or add a split column that says train or test."
            )
        model = _train(training, settings)
        answers += [answer_of(model, s.text, s.label) for s in sites if s.host in hosts]
    return replace(measure(answers), folds=len(folds))


def deal_hosts(sites: Sequence[LabelledSite], seed: int) -> list[set[str]]:
    """The hosts of each fold, with every class spread as evenly as its hosts allow."""
    classes_of: dict[str, Counter[str]] = {}
    for site in sites:
        classes_of.setdefault(site.host, Counter())[site.label] += 1
    hosts = sorted(classes_of)
    Random(seed).shuffle(hosts)
    folds: list[tuple[set[str], Counter[str]]] = [(set(), Counter()) for _ in range(FOLDS)]
    for host in sorted(hosts, key=lambda host: -classes_of[host].total()):
        own = classes_of[host]
        members, held = min(
            folds, key=lambda f: (sum(f[1][label] * n for label, n in own.items()), f[1].total())
        )
        members.add(host)
        held.update(own)
    return [members for members, _ in folds if members]
