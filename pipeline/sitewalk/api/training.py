"""Training a model on a label file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

from sitewalk.batch import examples
from sitewalk.batch.examples import LabelledSite
from sitewalk.batch.labels import read_labels
from sitewalk.batch.models import Embeddings, training_settings
from sitewalk.db import Db, open_store
from sitewalk.options import AnyPath, CrawlKeywords
from sitewalk.outputs.files import output_path
from sitewalk.progress import logger as progress
from sitewalk.topics.answer import Method
from sitewalk.topics.model_file import save_model
from sitewalk.topics.site import check_method
from sitewalk.topics.training import train_model


@dataclass(frozen=True, kw_only=True)
class Training:
    sites: int
    """How many were learnt from."""
    classes: list[str]
    skipped: int
    """How many training rows gave no text."""
    skipped_urls: dict[str, str]
    """The reason for each of those."""


def train(
    labels: AnyPath,
    model: AnyPath,
    *,
    method: Method = "best",
    embeddings: Embeddings = False,
    tag_weights: Mapping[str, float] | None = None,
    db: Db = None,
    **options: Unpack[CrawlKeywords],
) -> Training:
    """Learn the classes of a label file's training rows, and write the file `model`.

    Sites that the store lacks are crawled first, with the options of `crawl`.
    """
    crawling = examples.site_options(options)
    rows = [row for row in read_labels(labels) if row.split == "train"]
    examples.check_classes(rows, labels)
    output = output_path(model, "--model", [labels, *crawling.archives])
    settings = training_settings(method, embeddings, tag_weights, crawling.random_seed)
    with open_store(db, "create") as store:
        sites = examples.read_examples(store, rows, method, crawling)
    texts, names = examples.training_set(sites)
    examples.warn_of_small_classes(sites, "learn from", "expect poor answers")
    progress.info("Training on %d sites", len(texts))
    trained = train_model(texts, names, settings)
    save_model(trained, output)
    return Training(
        sites=len(texts),
        classes=trained.classes,
        skipped=len(sites) - len(texts),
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
