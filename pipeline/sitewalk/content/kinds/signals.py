"""What speaks for or against a page being content. None of it knows a word of any language."""

import re
from collections.abc import Callable
from math import log1p
from typing import NamedTuple

from sitewalk.content.kinds.case import DIGITS, Case
from sitewalk.content.patterns.parts import HABIT, is_hash, namespace_in
from sitewalk.content.profile import Profile
from sitewalk.content.shingles import ONE_IN
from sitewalk.options import Kind
from sitewalk.web.urls import without_index

_WORDS = re.compile(r"\w+")
_OWN_TEXT = "it has text of its own"
_NAMED = "links name it by its title"
_LINKS = "it is mostly links to other pages"
_ROWS = "it has row upon row of links"
_TAB = "it is a tab of another page"
_BUTTON = "only buttons lead to it"
_NOINDEX = "it is marked noindex"
_IN_A_FORM = "its text stands in a form"
_NAMESAKES = "other pages have its title"
_TWIN = "it has the name of a page in another directory"
_REPEAT = "another page has its text"


class Signal(NamedTuple):
    name: str
    kind: Kind
    """What it speaks for."""
    sentence: str
    measure: Callable[[Case], float]
    prior: float = 1
    """How much it is expected to weigh, before the fit."""
    only_ranks: bool = False
    """It may tell the original from its copy, but says nothing about a page with its own text."""


def _level(count: float, typical: float) -> float:
    """0 for none, 1 for the typical count, and little more for any more."""
    return min(1.5, log1p(count) / log1p(typical))


def _is_shunned(case: Case) -> bool:
    url = case.page.url
    return 2 * case.model.nofollow[url] > max(1, case.peers.linkers[url])


def _has_a_number_for_a_name(case: Case) -> bool:
    name = DIGITS.sub("", case.page.title)
    namesakes = case.peers.titles[case.page.title, case.page.heading]
    return name != case.page.title and case.peers.names[name] > 2 * namesakes + 2


def _has_a_hash(case: Case) -> bool:
    return any(map(is_hash, _WORDS.findall(case.page.url)))


def _link_share(case: Case) -> float:
    page = case.page
    return min(1, len(case.leads) / 3) * page.linked / (page.linked + page.written + page.prose + 1)


def _leads_elsewhere(case: Case) -> float:
    """To pages with another layout or kind of address than its own."""
    model, leads = case.model, case.leads[:20]
    apart = sum(
        model.shape(url).pattern != case.shape.pattern
        or ((page := model.page_at(url)) is not None and page.layout != case.page.layout)
        for url in leads
    )
    return _link_share(case) * apart / max(1, len(leads))


def _looks_unlike(case: Case, other: Profile | None) -> bool:
    page = case.page
    if other is None or other.url == case.model.home:
        return False
    return other.layout != page.layout and other.language == page.language


def _leads_down(case: Case) -> float:
    below = without_index(case.page.url).rstrip("/") + "/"
    return sum(url.startswith(below) for url in case.leads) / (len(case.leads) + 1)


def _row_level(case: Case) -> float:
    page = case.page
    return _level(page.rows, 10) * page.linked / (page.linked + page.prose + 100)


def _records(case: Case) -> float:
    """Rows that lead elsewhere, against the prose between them."""
    rows = min(case.page.rows, len(case.leads))
    return min(1, 150 * rows / (case.page.prose + 1_500)) * case.is_a_hub


# fmt: off
OF_THE_PAGE = (
    Signal("named", "content", _NAMED, lambda c: c.is_named),
    Signal("headlined", "content", "a list has it as a headline",
           lambda c: c.page.url in c.peers.headlined),
    Signal("prose", "content", _OWN_TEXT,
           lambda c: _level(min(c.page.prose / ONE_IN, c.size), 20), prior=0.3),
    Signal("unique", "content", _OWN_TEXT, lambda c: _level(c.unique, 20), prior=0.5),
    Signal("picture", "content", "it has a picture or a player of its own",
           lambda c: 0 < c.page.images < HABIT),
    Signal("has_views", "content", "it has tabs of its own",
           lambda c: c.peers.views[c.page.url] > 0 and c.subject is None),
    Signal("cited", "content", "other pages point to it",
           lambda c: min(1, _level(c.peers.citers[c.page.url], 3))),

    Signal("headlines", "listing", "it is a list of headlines",
           lambda c: _level(len(c.headlines.intersection(c.leads)), 5) * c.is_a_hub, prior=3),
    Signal("links", "listing", _LINKS, _link_share),
    Signal("hub", "listing", _LINKS, lambda c: _link_share(c) * c.is_a_hub),
    Signal("elsewhere", "listing", _LINKS, _leads_elsewhere),
    Signal("records", "listing", _ROWS, _records),
    Signal("rows", "listing", _ROWS, _row_level),
    Signal("index", "listing", "it leads to the pages below it",
           lambda c: c.is_thin and _leads_down(c) * c.is_thin),

    Signal("view", "utility", "its address only adds to another page's",
           lambda c: c.subject is not None and c.subject.url != c.model.home),
    Signal("button_view", "utility", _TAB, lambda c: c.has_only_buttons and not c.stands_alone),
    Signal("tab", "utility", _TAB, lambda c: c.has_only_buttons and _looks_unlike(c, c.subject)),
    Signal("button", "utility", _BUTTON, lambda c: c.has_only_buttons * c.peers.wordiness),
    Signal("thin_button", "utility", _BUTTON,
           lambda c: c.has_only_buttons * c.is_thin * c.peers.wordiness),
    Signal("thin", "utility", "it has little text of its own",
           lambda c: c.is_thin * (not c.page.images) * c.peers.wordiness),
    Signal("one_off", "utility", "it has a layout of its own and says little",
           lambda c: (c.peers.layouts[c.page.layout] < HABIT) * c.is_thin * c.peers.wordiness),
    Signal("blank", "utility", "it says nothing that other pages do not",
           lambda c: c.model.is_blank(c.page.url), prior=3),
    Signal("form", "utility", "it is a form with little else",
           lambda c: _level(c.page.fields, 2) * c.is_thin, prior=2),
    Signal("in_form", "utility", _IN_A_FORM,
           lambda c: c.page.in_form / (c.page.written + c.page.typed + 40)),
    Signal("source", "utility", _IN_A_FORM,
           lambda c: c.page.typed / (c.page.typed + c.page.written + 40)),
    Signal("namespace", "utility", "its name has a prefix that sets it apart",
           lambda c: namespace_in(c.shape.pattern)),
    Signal("nofollow", "utility", "the links to it are nofollow",
           lambda c: _is_shunned(c) and not c.is_named),
    Signal("noindex", "utility", _NOINDEX,
           lambda c: c.page.is_noindex and c.peers.heeds_noindex
           and (c.is_thin * c.peers.wordiness if c.shape.is_plain else 1)),
    Signal("hidden_view", "utility", _NOINDEX,
           lambda c: c.page.is_noindex and not c.shape.is_plain and not c.is_named),

    Signal("namesakes", "copy", _NAMESAKES,
           lambda c: _level(c.namesakes, 3) * c.is_thin * c.peers.wordiness),
    Signal("same_title", "copy", "it has the title of the page that its address adds to",
           lambda c: c.subject is not None and c.subject.title == c.page.title),
    Signal("canonical", "copy", "it names another page as canonical",
           lambda c: bool(c.canonical and c.canonical.url not in (c.page.url, c.model.home))),

    Signal("versions", "copy", _NAMESAKES, lambda c: _level(c.namesakes, 3), only_ranks=True),
    Signal("revision", "utility", "its address names a revision", _has_a_hash, only_ranks=True),
    Signal("numbered", "utility", "its title is only a number", _has_a_number_for_a_name,
           only_ranks=True),
    Signal("deep", "utility", "it lies far from the home page",
           lambda c: _level(c.peers.clicks.get(c.page.url, 3), 3), only_ranks=True),
    Signal("repeated", "listing", "pages with such an address repeat its text",
           lambda c: c.share(c.repeated), only_ranks=True),
)
OF_ITS_TEXT = (
    Signal("owned", "content", _OWN_TEXT, lambda c: _level(c.size - c.borrowed, 20)),
    Signal("article", "content", _NAMED,
           lambda c: c.is_named * _level(c.share(c.size - c.borrowed) * c.page.prose / 100, 10)),
    Signal("original", "content", "other pages repeat its text", lambda c: c.share(c.lent)),

    Signal("borrowed", "copy", _REPEAT, lambda c: c.share(c.from_source) * c.knows_its_source),
    Signal("echo", "copy", _REPEAT, lambda c: c.share(c.borrowed) * bool(c.subject or c.twin)),
    Signal("teaser", "listing", "its text is taken from the pages that it leads to",
           lambda c: bool(c.source and c.source.url in c.headlines) * c.share(c.borrowed), prior=4),
    Signal("compiled", "listing", "its text is taken from the pages that it leads to",
           lambda c: c.share(c.borrowed - c.from_source) * c.leads_to_its_source, prior=3),

    Signal("old", "utility", "it is another revision of a page",
           lambda c: _has_a_hash(c) and bool(c.twin or c.subject or c.namesake), prior=4),
    Signal("second", "utility", "another page has its title",
           lambda c: bool(c.namesake) and not (c.is_named or c.shape.is_plain or c.goes_on)),
    Signal("empty_view", "utility", "it adds nothing to the page that its address is made from",
           lambda c: c.subject is not None and not c.has_news),
    Signal("twin", "utility", _TWIN, lambda c: _looks_unlike(c, c.twin)),
    Signal("twin_tab", "utility", _TAB, lambda c: c.has_only_buttons and bool(c.twin), prior=3),
)
# fmt: on
