"""Pages that point down: a category, an album or a chapter that lists its pages."""

import re
from collections import Counter, defaultdict

from sitewalk.content.outline.items import Step
from sitewalk.content.outline.names import family_of, is_below, is_period, leaning
from sitewalk.content.outline.survey import Path, Survey
from sitewalk.web.urls import without_index

_LATER_PAGE = re.compile(r"(?:[?&/](?:[a-z]{1,8}[=/_-]?)?|[_-]?)(?<!\d)(\d{1,3})(?:/|(\.\w+))?$")
_WORDS = re.compile(r"[^\W\d]+")
_NEARLY_ALL = 0.8


def lists(survey: Survey, unplaced: set[str]) -> dict[str, Path]:
    """A list of pages that mostly have their sections already is only an index."""
    hubs = {
        h: urls
        for h, urls in _hubs(survey).items()
        if 2 * len(unplaced.intersection(urls)) >= len(urls)
    }
    families = {hub: family_of(hub) for hub in hubs}
    listings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for hub, urls in hubs.items():
        listings[families[hub]].update(urls)
    best: dict[str, tuple[float, int, str]] = {}
    for hub, urls in hubs.items():
        counts = listings[families[hub]]
        apart = len(urls) / sum(counts[url] for url in urls)  # Categories share out the pages.
        score = apart + leaning(families[hub]) + 0.3 * (hub in survey.menu)
        is_of_all = sum(survey.members[u].is_content for u in urls) > _NEARLY_ALL * survey.content
        for url in urls if not is_of_all else ():
            claim = (round(score + is_below(url, hub), 1), -len(urls), hub)
            if claim[0] >= 0.5 and (url not in survey.menu or is_below(url, hub)):
                best[url] = max(claim, best.get(url, claim))
    steps = {hub: Step(hub, survey.name(hub)) for _, _, hub in best.values()}
    return {url: (steps[hub],) for url, (_, _, hub) in best.items()}


def _hubs(survey: Survey) -> dict[str, list[str]]:
    """Each with the pages that it lists, on its later pages too."""
    known = {without_index(url).rstrip("/"): url for url in survey.members}
    firsts = {url: _first_page(survey, url, known) for url in survey.listed}
    hubs: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for url, listed in survey.listed.items():
        hub = firsts[url]
        if survey.members[url].is_content:  # It is a chapter only to the pages below it.
            listed = tuple(each for each in listed if is_below(each, url))
        for each in listed:
            is_part = survey.is_leaf(each) or is_below(each, hub) or _is_index(survey, url)
            if is_part and firsts.get(each, each) == each and each not in (hub, survey.home):
                hubs[hub][each] = None
    for hub in list(hubs):  # A list that is filtered or sorted is no section.
        plain, _, query = hub.partition("?")
        is_view = (
            query and plain != survey.home and plain in survey.listed and hub not in survey.menu
        )
        if hub == survey.home or query.count("&") > 1 or is_view:
            del hubs[hub]
    return {h: list(urls) for h, urls in hubs.items() if not is_period(h, survey.name(h))}


def _is_index(survey: Survey, url: str) -> bool:
    """A list of lists."""
    return not any(survey.members[each].is_content for each in survey.listed[url][:20])


def _first_page(survey: Survey, url: str, known: dict[str, str]) -> str:
    """A later page has the first one's address and title, and adds a number or nothing."""
    numbered = None if survey.members[url].is_content else _LATER_PAGE.search(url)
    if not numbered:
        return url
    title, number = survey.members[url].title, int(numbered[1])
    is_counted = not {str(number), str(number + 1)}.isdisjoint(re.findall(r"\d+", title))
    words = set(_WORDS.findall(title))
    stems = url[: numbered.start()], url[: numbered.start(1)].rstrip("/_-")
    for stem in (each + ending for each in stems for ending in (numbered[2] or "", "")):
        if (first := known.get(without_index(stem).rstrip("/"))) and first != url:
            theirs = set(_WORDS.findall(survey.members[first].title))
            if theirs == words or (theirs < words and is_counted):
                return first
    return url
