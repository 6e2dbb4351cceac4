"""Measuring a model, or a method, on a label file."""

import logging
from collections.abc import Mapping
from typing import Unpack

from sitewalk.batch import examples, scoring
from sitewalk.batch.labels import read_labels
from sitewalk.batch.learning import Learner
from sitewalk.batch.models import Embeddings, choose_model, training_settings
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CrawlKeywords
from sitewalk.outputs.confusion_plot import check_picture, draw_confusions
from sitewalk.outputs.files import output_path
from sitewalk.stages.topic import reading_of
from sitewalk.topics.answer import Method
from sitewalk.topics.measures import Evaluation

logger = logging.getLogger(__name__)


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
        settings = training_settings(
            method or "best", embeddings, tag_weights, crawling.random_seed
        )
        training = [row for row in rows if row.split == "train"]
        learner = Learner.of(training, settings, f"The training rows of {labels}")
        with open_store(db, "create") as store:
            sites = examples.read_examples(store, rows, learner.reading, crawling)
        result = (scoring.train_and_test if tested else scoring.cross_validate)(sites, learner)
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
            result = scoring.score(
                given, examples.read_examples(store, tested or rows, reading_of(given), crawling)
            )
    if picture:
        draw_confusions(result, picture)
    return result
