"""Scores a model on labelled sites, or a method by training it first."""

import logging
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sklearn.model_selection import StratifiedGroupKFold

from sitewalk.batch import examples
from sitewalk.batch.examples import LabelledSite
from sitewalk.batch.learning import Learner
from sitewalk.errors import InputError
from sitewalk.progress import Progress
from sitewalk.topics.measures import Answer, Evaluation, answer_of, measure
from sitewalk.topics.model import Model

logger = logging.getLogger(__name__)

FOLDS = 5


def train_and_test(sites: Sequence[LabelledSite], learner: Learner) -> Evaluation:
    training = [site for site in sites if site.split == "train"]
    model = learner.learn(training)
    learner.warn_of_small_classes(training)
    return score(model, [site for site in sites if site.split == "test"])


def score(model: Model, sites: Sequence[LabelledSite]) -> Evaluation:
    known = {name.casefold(): name for name in model.classes}
    sites = [replace(site, label=known.get(site.label.casefold(), site.label)) for site in sites]
    if unknown := sorted({site.label for site in sites} - set(model.classes)):
        logger.warning("The model lacks these classes, so gets them wrong: %s.", ", ".join(unknown))
    examples.warn_of_small_classes(sites, "test on", "their figures mean little")
    return measure([answer_of(model, site.text, site.label) for site in sites])


def cross_validate(sites: Sequence[LabelledSite], learner: Learner) -> Evaluation:
    examples.training_set(sites)
    examples.warn_of_small_classes(sites, "cross-validate", "their figures mean little")
    hosts_of = Counter(label for label, _ in {(site.label, site.host) for site in sites})
    lone = sorted(label for label, hosts in hosts_of.items() if hosts == 1)
    if lone and not learner.adapts:
        logger.warning(
            "These classes are each on one host, so are never learnt when they are tested, and "
            "score 0: %s. A split column would choose the test rows instead.",
            ", ".join(lone),
        )
    folds = deal_hosts(sites, learner.settings.random_seed)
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
        model = learner.learn(training)
        answers += [answer_of(model, s.text, s.label) for s in sites if s.host in hosts]
    return replace(measure(answers), folds=len(folds))


def deal_hosts(sites: Sequence[LabelledSite], seed: int) -> list[set[str]]:
    """The hosts of each fold, with every class spread as evenly as its hosts allow."""
    labels, hosts = [site.label for site in sites], [site.host for site in sites]
    count = min(FOLDS, len(set(hosts)), max(Counter(labels).values()))
    if count < 2:
        return [set(hosts)]
    with warnings.catch_warnings(action="ignore"):  # Of small classes, which we name ourselves.
        folds = StratifiedGroupKFold(count, shuffle=True, random_state=seed % 2**32)
        return [
            {hosts[i] for i in rows} for _, rows in folds.split(hosts, labels, hosts) if len(rows)
        ]
