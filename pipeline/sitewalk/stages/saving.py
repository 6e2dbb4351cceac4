"""The one way in which a crawl's result reaches the store, whichever command ran it."""

import logging
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.boundary.scope import Scope
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.finding import Finding
from sitewalk.crawling.replacing import method_of, replacement_for
from sitewalk.errors import InputError
from sitewalk.stages.history import now, with_history
from sitewalk.stages.kinds import judged, with_kinds
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Fetch, Outcome

logger = logging.getLogger(__name__)


class Saved(NamedTuple):
    stored: Finding
    is_new: bool
    checked: set[str]
    """The pages that gave their own answer."""


def finding_of(store: Store, crawl: Crawl) -> Finding | None:
    """None if the seed gave no page. Answers that proved bad are marked, to be asked for again."""
    found = crawl.finding()
    stored = store.fetches(crawl.bad_answers.keys() - crawl.unchecked.keys())
    store.save_fetches(
        [(_in_place_of(fetch, crawl.bad_answers[url]), b"") for url, fetch in stored.items()]
    )
    return found


def save_finding(store: Store, crawl: Crawl, found: Finding) -> Saved:
    options, is_whole = crawl.options, bool(crawl.past and crawl.past.is_whole)
    if (rule := Scope(crawl.given_rules).rule_for(found.site.home)) and not rule.include:
        raise InputError(
            f"Excluding {rule.prefix} would leave out the home page, {found.site.home}.\n"
            "Give a narrower rule."
        )
    if is_whole and (stored := store.site(found.site.seeds[0]) or store.site(found.site.home)):
        judged(store, stored)  # So that the history knows which pages were content.
    if options.base:
        build = str(Path(options.archives[0]).resolve()), options.base
        found = Finding(replace(found.site, build=build, settings={}), found.decisions)
    replacement = replacement_for(
        store,
        found,
        crawl.given_rules,
        is_refresh=options.refresh,
        is_forced=options.replace,
        is_for_list=not is_whole,
    )
    before, after = replacement.before, replacement.finding
    if is_whole:
        after = with_kinds(store, after)
    checked = {d.url for d in found.decisions if d.outcome is Outcome.PAGE} - crawl.unchecked.keys()
    is_afresh = before is not None and method_of(before.site) != method_of(after.site)
    if before and is_afresh:
        logger.warning(
            "This site was stored with --walk %s, --features %s and --random-seed %d. It has "
            "been decided afresh, using the stored pages.",
            *method_of(before.site),
        )
    is_told = options.refresh and is_whole
    if before and (is_told or not is_afresh):
        after = with_history(store, before, after, is_refresh=is_told, checked=checked)
    elif before is None:
        after = Finding(replace(after.site, seen=now()), after.decisions)
    replacement._replace(finding=after).save(store)
    return Saved(after, before is None, checked)


def _in_place_of(stored: Fetch, failure: Fetch) -> Fetch:
    return replace(failure, content_type=stored.content_type)
