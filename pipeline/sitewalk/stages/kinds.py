"""Gives each page of a site its kind, and chooses its key pages, from the stored pages alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, get_args
from zlib import crc32

from msgspec.structs import replace

from sitewalk.crawling.finding import Finding
from sitewalk.options import Kind
from sitewalk.store.links import aliases_in
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome
from sitewalk.web.page import Page

if TYPE_CHECKING:
    from sitewalk.content.kinds import Corpus, Judgement

STORED_KEY_PAGES = 50
_DAMAGED = "its stored copy is damaged"


def judged(store: Store, site: StoredSite) -> Finding:
    """A stored site with its kinds. Those of a list, or of an older release, get them now."""
    finding = Finding(site, store.decisions(site.home))
    if site.kinds is None or any(d.in_site and d.kind is None for d in finding.decisions):
        finding = with_kinds(store, finding, may_merge=False)
        store.save_kinds(*finding)
    return finding


def judge_the_rest(store: Store) -> None:
    for site in store.sites():
        if site.kinds is None:
            judged(store, site)


def with_kinds(store: Store, finding: Finding, *, may_merge: bool = True) -> Finding:
    """`may_merge` lets a second address of the home page become an alias of it."""
    corpus, menu, kinds = _judge(store, finding)
    site, decisions = finding
    if may_merge and (twin := _twin_of_home(corpus, kinds)):
        reason = f"No page: it shows the same page as {site.home}"
        alias = Decision(url=twin, outcome=Outcome.REDIRECT, reason=reason, same_as=site.home)
        decisions = [
            alias if d.url == twin else replace(d, same_as=site.home) if d.same_as == twin else d
            for d in decisions
        ]
        site = replace(site, pages=site.pages - 1, fetched=site.fetched - 1)
        return with_kinds(store, Finding(site, decisions), may_merge=False)

    def with_kind(decision: Decision) -> Decision:
        if not decision.in_site:
            return (
                replace(decision, kind=None, kind_reason="", copy_of=None)
                if decision.kind
                else decision
            )
        if (found := kinds.get(decision.url)) is None:
            return replace(decision, kind=decision.kind or "content", kind_reason=_DAMAGED)
        return replace(
            decision,
            kind=found.kind,
            kind_reason=found.reason,
            copy_of=found.copy_of,
            is_noindex=corpus.pages[decision.url].hints.is_noindex,
        )

    decisions = sorted(map(with_kind, decisions), key=lambda decision: decision.url)
    counts = Counter(decision.kind for decision in decisions)
    key_pages = islice(_key_pages(corpus, menu, kinds, decisions), STORED_KEY_PAGES)
    site = replace(site, kinds={k: counts[k] for k in get_args(Kind)}, key_pages=tuple(key_pages))
    return Finding(site, decisions)


def key_pages_of(store: Store, site: StoredSite, top: int) -> list[tuple[str, str]]:
    """Each URL with its reason, home first. `top=0` gives them all."""
    site = site if site.kinds is not None else judged(store, site).site
    if 0 < top <= STORED_KEY_PAGES:
        return list(site.key_pages[:top])
    finding = judged(store, site)
    return list(islice(_key_pages(*_judge(store, finding), finding.decisions), top or None))


def _judge(
    store: Store, finding: Finding
) -> tuple["Corpus", tuple[str, ...], dict[str, "Judgement"]]:
    from sitewalk.content.kinds import Corpus, judge_all

    home = next(store.pages([finding.site.home]), Page(url=finding.site.home))
    corpus = Corpus(home.url)
    corpus.aliases |= aliases_in(finding.decisions)
    corpus.add(home)
    # The first pages shape the template, so they must be a fair sample of the site.
    urls = [d.url for d in finding.decisions if d.in_site and d.url != home.url]
    for page in store.pages(sorted(urls, key=lambda url: (crc32(url.encode()), url))):
        corpus.add(page)
    return corpus, home.template.menu, judge_all(corpus)


def _twin_of_home(corpus: "Corpus", kinds: Mapping[str, "Judgement"]) -> str | None:
    """The copy of the home page that the site's links lead to, if none leads to the page itself."""
    home = corpus.pages[corpus.home]
    twins = {
        u for u, j in kinds.items() if j.copy_of == home.url and corpus.pages[u].title == home.title
    }
    linked = Counter(
        corpus.aliases.get(url, url)
        for page in corpus.pages.values()
        if twins
        for url in page.links
    )
    best = max(sorted(twins), key=linked.__getitem__, default=None)
    return best if best and linked[best] > 2 * linked[home.url] else None


def _key_pages(
    corpus: "Corpus",
    menu: Iterable[str],
    kinds: Mapping[str, "Judgement"],
    decisions: list[Decision],
) -> Iterator[tuple[str, str]]:
    from sitewalk.content.patterns.words import PEOPLE
    from sitewalk.ranking.key_pages import Candidate, choose_key_pages

    def is_fit(url: str) -> bool:
        kind, shape = kinds[url].kind, corpus.shape(url)
        is_filter = len(shape.traits) > 1 or (
            shape.traits and shape.subject not in (None, corpus.home)
        )
        is_minor_list = is_filter or not shape.words.isdisjoint(PEOPLE)
        first = corpus.page_at(shape.subject)  # `/page/7` may also be the seventh page written.
        is_later_page = shape.is_paging and (
            kind == "listing" or (first and first.url != corpus.home)
        )
        is_hidden = corpus.pages[url].hints.is_noindex and corpus.heeds_noindex
        return not (is_later_page or is_hidden) and (
            kind == "content" or (kind == "listing" and not is_minor_list)
        )

    fit = {
        corpus.home,
        *(d.url for d in decisions if d.url in kinds and d.can_be_key and is_fit(d.url)),
    }
    ends = {url: url for url in fit} | {u: j.copy_of for u, j in kinds.items() if j.copy_of in fit}
    ends |= {alias: ends[url] for alias, url in corpus.aliases.items() if url in ends}

    def within(urls: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(ends.get, urls))))

    candidates = {}
    for url in sorted(fit):
        page = corpus.pages[url]
        own = corpus.own(page)
        candidates[url] = Candidate(
            kinds[url].kind, page.title, within(page.links), within(own.links), own.words
        )
    return choose_key_pages(corpus.home, within(menu), candidates)
