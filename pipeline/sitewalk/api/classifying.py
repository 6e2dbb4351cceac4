"""Naming the topics of many URLs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Unpack

from sitewalk.batch.classification import Classification, list_options
from sitewalk.batch.models import Embeddings, choose_model
from sitewalk.batch.tables import UrlTable, open_table
from sitewalk.db import Db
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CrawlKeywords
from sitewalk.topics.answer import DEFAULT_THRESHOLD, Taxonomy, Topic


def classify(
    urls: str | Iterable[str],
    model: AnyPath | None = None,
    *,
    labels: str | Sequence[str] | None = None,
    taxonomy: Taxonomy | None = None,
    embeddings: Embeddings = False,
    threshold: float = DEFAULT_THRESHOLD,
    out: AnyPath | None = None,
    queue: str | None = None,
    db: Db = None,
    **options: Unpack[CrawlKeywords],
) -> list[Topic]:
    """A topic for each URL, in order: by `model`, by `labels` alone, or by the ready-made model.

    The ready-made model answers in DMOZ's topics, or with `taxonomy="iab"` in the IAB's.
    Sites that the store lacks are crawled first, with the options of `crawl`. Below `threshold`,
    an answer is `unsure`. `out` names a CSV file for the results. With a Redis URI as `queue`,
    workers do the crawling.
    """
    topics: list[Topic] = []
    job = Classification(
        choose_model(model, labels, embeddings, taxonomy),
        threshold,
        list_options(options, queue),
        db,
    )
    job.run(UrlTable([urls] if isinstance(urls, str) else urls), out, [model], topics.append)
    return topics


def classify_list(
    path: AnyPath,
    model: AnyPath | None = None,
    *,
    labels: str | Sequence[str] | None = None,
    taxonomy: Taxonomy | None = None,
    embeddings: Embeddings = False,
    threshold: float = DEFAULT_THRESHOLD,
    out: AnyPath | None = None,
    each: Callable[[Topic], object] | None = None,
    queue: str | None = None,
    db: Db = None,
    **options: Unpack[CrawlKeywords],
) -> dict[str, int]:
    """As `classify`, for a file of any length. Returns how many rows got each status.

    Answers go to `out` and to `each` as they come. Called again after an interruption, it goes on
    where `out` ends; but `each` always hears of every row, read from the store where possible.
    """
    with open_table(path) as table:
        if next(table.rows(), None) is None:
            raise InputError(f"{path} lists no URL.\nPut one on each line, or in a url column.")
        job = Classification(
            choose_model(model, labels, embeddings, taxonomy),
            threshold,
            list_options(options, queue),
            db,
        )
        return job.run(table, out, [path, model], each)
