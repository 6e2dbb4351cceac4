"""From a label file to the text of its sites, crawling those that the store lacks."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sitewalk.batch.gather import check_list_options, gather_sites
from sitewalk.batch.gathered import Gathered
from sitewalk.batch.labels import LabelledUrl, Split
from sitewalk.errors import InputError, SitewalkError
from sitewalk.options import CrawlKeywords, CrawlOptions
from sitewalk.stages.topic import Reading, failure_topic, read_site
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.topics.answer import SUPER_PAGES, Topic
from sitewalk.topics.site import SiteText
from sitewalk.web.urls import as_shown, hostname

logger = logging.getLogger(__name__)

SMALL_CLASS = 5
_NAMED = 5


@dataclass(frozen=True, kw_only=True)
class LabelledSite:
    url: str
    label: str
    split: Split
    host: str
    """Without `www.`. Use it to keep each host on one side of a cross-validation."""
    text: SiteText | None
    """What SiteClassifier takes. None for a site that is dead, blocked, parked or empty."""
    reason: str = ""
    """Why there is no text."""


def site_options(options: CrawlKeywords) -> CrawlOptions:
    settings = CrawlOptions.of({"max_pages": SUPER_PAGES, **options})
    check_list_options(settings)
    return settings


def read_examples(
    store: Store, rows: Sequence[LabelledUrl], method: Reading, options: CrawlOptions
) -> list[LabelledSite]:
    def read(gathered: Gathered) -> tuple[StoredSite | None, SiteText | Topic]:
        url, site, failure, *_ = gathered
        return site, read_site(store, site, method) if site else failure_topic(url, failure)

    examples = []
    answers = gather_sites(
        store,
        [row.url for row in rows],
        options,
        read,
        purpose="topic" if method == "sample" else "training",
    )
    for row, (site, found) in zip(rows, answers, strict=True):
        url = as_shown(row.url)
        examples.append(
            LabelledSite(
                url=url,
                label=row.label,
                split=row.split,
                host=hostname(site.home).removeprefix("www.") if site else url,
                text=found if isinstance(found, SiteText) else None,
                reason=f"{found.status}: {found.reason}" if isinstance(found, Topic) else "",
            )
        )
    unread = [example for example in examples if example.text is None]
    for example in unread[:_NAMED]:
        logger.warning("Cannot read %s (%s).", example.url[:200], example.reason)
    if len(unread) > _NAMED:
        logger.warning("Nor %d more sites; `classify --list` says why.", len(unread) - _NAMED)
    return examples


def check_classes(rows: Sequence[LabelledUrl], name: str) -> None:
    """Before any crawl, refuse rows from which nothing can be learnt."""
    classes = {row.label for row in rows}
    if len(classes) < 2:
        has = f"only one class, {classes.pop()!r}" if classes else "no class"
        raise InputError(f"{name} have {has}.\nLabel sites of two or more.")


def training_set(
    examples: Sequence[LabelledSite], least_classes: int = 2
) -> tuple[list[SiteText], list[str]]:
    readable = [(example.text, example.label) for example in examples if example.text]
    if len({label for _, label in readable}) < least_classes:
        raise SitewalkError(
            f"Cannot train: {len(readable)} of {len(examples)} sites could be read"
            f"{', all of one class' if readable else ''}.\n"
            "Check the URLs, and the network or --from."
        )
    return [text for text, _ in readable], [label for _, label in readable]


def warn_of_small_classes(examples: Sequence[LabelledSite], use: str, effect: str) -> None:
    sizes = Counter(dict.fromkeys((example.label for example in examples), 0))
    sizes.update(example.label for example in examples if example.text)
    if small := [f"{label} ({n})" for label, n in sorted(sizes.items()) if n < SMALL_CLASS]:
        listed = ", ".join(small[:20]) + ", ..." * (len(small) > 20)
        logger.warning(
            "These classes are too small, with fewer than %d sites to %s, so %s: %s.",
            *(SMALL_CLASS, use, effect, listed),
        )
