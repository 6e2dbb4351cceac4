"""Training a model on a label file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

from sitewalk.batch import examples
from sitewalk.batch.examples import LabelledSite
from sitewalk.batch.labels import read_labels, stored_labels
from sitewalk.batch.learning import Learner
from sitewalk.batch.models import Embeddings, training_settings
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CrawlKeywords
from sitewalk.outputs.files import output_path
from sitewalk.progress import logger as progress
from sitewalk.topics.answer import Method
from sitewalk.topics.model_file import save_model
from sitewalk.topics.site import check_method


@dataclass(frozen=True, kw_only=True)
class Training:
    sites: int
    """How many were learnt from."""
    classes: list[str]
    skipped: int
    """How many training rows gave no text."""
    skipped_urls: dict[str, str]
    """The reason for each of those."""
    from_ready_made: bool = False
    """Whether it is the ready-made model, improved by the labels."""


def train(
    labels: AnyPath | None = None,
    model: AnyPath | None = None,
    *,
    method: Method = "best",
    embeddings: Embeddings = False,
    tag_weights: Mapping[str, float] | None = None,
    db: Db = None,
    **options: Unpack[CrawlKeywords],
) -> Training:
    """Learn from a label file's training rows, or from the store's labels, and write `model`.

    Labels that are all ready-made topics improve the ready-made model. Sites that the store lacks
    are crawled first, with the options of `crawl`.
    """
    if model is None:
        raise InputError("Say where to write the model, with --model FILE.")
    crawling = examples.site_options(options)
    if labels is None:
        with open_store(db, "read") as store:
            rows, name = stored_labels(store), "The store's labels"
    else:
        rows = [row for row in read_labels(labels) if row.split == "train"]
        name = f"The training rows of {labels}"
    output = output_path(model, "--model", [labels, *crawling.archives])
    settings = training_settings(method, embeddings, tag_weights, crawling.random_seed)
    learner = Learner.of(rows, settings, name)
    with open_store(db, "create") as store:
        sites = examples.read_examples(store, rows, learner.reading, crawling)
    readable = sum(site.text is not None for site in sites)
    progress.info("Training on %d sites", readable)
    trained = learner.learn(sites)
    learner.warn_of_small_classes(sites)
    save_model(trained, output)
    return Training(
        sites=readable,
        from_ready_made=learner.adapts,
        classes=trained.classes,
        skipped=len(sites) - readable,
        skipped_urls={site.url: site.reason for site in sites if site.text is None},
    )


def labelled_sites(
    labels: AnyPath, *, method: Method = "best", db: Db = None, **options: Unpack[CrawlKeywords]
) -> list[LabelledSite]:
    """The readable sites of a label file, as `method` sees them, for use with scikit-learn."""
    check_method(method)
    settings, rows = examples.site_options(options), read_labels(labels)
    with open_store(db, "create") as store:
        sites = examples.read_examples(store, rows, method, settings)
    return [site for site in sites if site.text]
