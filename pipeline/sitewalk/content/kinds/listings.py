"""Pages that mainly lead to other pages."""

from itertools import islice

from sitewalk.content.kinds.corpus import SHORT_TEXT, Case, Judgement, lies_below
from sitewalk.content.kinds.own import hashes_of
from sitewalk.content.patterns.words import LISTS, PEOPLE
from sitewalk.web.urls import path_of

_QUOTED_SHARE = 0.4
_MANY_SOURCES = 2.5
_MOST_SOURCES = 40
_WORDS_A_LINK = 3
_WORDS_A_LINK_IF_NAMED = 12


def quotes_what_it_links(case: Case) -> Judgement | None:
    """A list draws on many pages. A page that many lists quote has the same part in each."""
    page, parts = case.page, _parts_quoted(case)
    if (share := _share_quoted(case, parts)) < _QUOTED_SHARE:
        return None
    source = case.corpus.pages[max(parts, key=lambda url: len(parts[url]))]
    listing = Judgement("listing", "its text is taken from the pages that it leads to")
    if page.url in source.sketch.teasers:
        return None
    if source.url in page.sketch.teasers or _is_named_a_list(case):
        return listing
    if len(set().union(*parts.values())) < _MANY_SOURCES * len(parts[source.url]):
        return None
    theirs = Case(case.corpus, source)
    is_wider = share > _share_quoted(theirs, _parts_quoted(theirs))
    return listing._replace(is_close=True) if is_wider else None


def lists_headlines(case: Case) -> Judgement | None:
    sketch = case.page.sketch
    if sketch.teaser_share < 0.5:
        return None
    # A forum's posts have headings that link too, but to their writers.
    teasers = [
        url
        for url in set(case.leads).intersection(sketch.teasers)
        if case.corpus.shape(url).words.isdisjoint(PEOPLE)
    ]
    is_named = _is_named_a_list(case)
    if len(teasers) < (1 if is_named else 3):
        return None
    return Judgement(
        "listing", f"it is a list of {len(teasers):,} headlines", is_close=not is_named
    )


def is_mostly_links(case: Case) -> Judgement | None:
    own = case.own
    if own.prose_words >= SHORT_TEXT or case.page.is_document or not (leads := case.leads):
        return None
    words_a_link = (own.prose_words + own.words / 8) / len(leads)
    listing = Judgement("listing", f"it mainly leads to {len(leads):,} other pages")
    if _is_named_a_list(case) or case.is_variant:
        return listing if words_a_link < _WORDS_A_LINK_IF_NAMED else None
    is_index = all(lies_below(url, case.page.url) for url in leads)
    if words_a_link >= _WORDS_A_LINK or not (is_index or len(leads) >= 5):
        return None
    if (own.prose_words >= 10 and len(leads) <= 10) or (not is_index and _is_a_menu(case)):
        return None
    return listing._replace(is_close=own.prose_words > 0 or not is_index)


def _is_a_menu(case: Case) -> bool:
    """A section's own menu is too rare to pass for template, but its pages have it too."""
    leads = set(case.leads)
    pages = list(islice(filter(None, map(case.corpus.page_at, case.leads)), 5))
    sharing = sum(len(leads.intersection(page.links)) >= 0.6 * len(leads) for page in pages)
    return 2 * sharing > len(pages)


def _parts_quoted(case: Case) -> dict[str, set[int]]:
    corpus, runs, parts = case.corpus, case.own.prose_runs, {}
    for url in case.leads[:_MOST_SOURCES] if runs else ():
        source = corpus.page_at(url) or corpus.page_at(corpus.shape(url).subject)
        # A member's page quotes the threads that link to it.
        if source and source is not case.page and corpus.shape(url).words.isdisjoint(PEOPLE):
            parts[source.url] = runs.intersection(hashes_of(source.sketch.prose))
    is_whole = not (_is_named_a_list(case) or case.page.sketch.teasers)
    return {
        url: part
        for url, part in parts.items()
        if part and not (is_whole and corpus.is_only_numbered(corpus.pages[url]))
    }


def _share_quoted(case: Case, parts: dict[str, set[int]]) -> float:
    if not parts:
        return 0
    # A long source's sketch has only low hashes, so it cannot hold the higher ones.
    highest = sorted(hashes_of(case.corpus.pages[url].sketch.prose)[-1] for url in parts)
    comparable = sum(run <= highest[len(highest) // 2] for run in case.own.prose_runs)
    return len(set().union(*parts.values())) / comparable


def _is_named_a_list(case: Case) -> bool:
    """By a word or a date in its address, or as a later page of the home page."""
    if not case.shape.words.isdisjoint(LISTS | PEOPLE):
        return True
    url = (case.shape.is_paging and case.shape.subject) or case.page.url
    numbers = path_of(url).rstrip("/").split("/")[-3:]
    while numbers and not (len(numbers[0]) == 4 and numbers[0].startswith(("19", "20"))):
        numbers.pop(0)
    is_date = bool(numbers) and all(map(str.isdigit, numbers)) and "?" not in url
    is_home = case.corpus.page_at(url) is case.corpus.page_at(case.corpus.home)
    return is_date or is_home or not case.corpus.shape(url).words.isdisjoint(LISTS | PEOPLE)
