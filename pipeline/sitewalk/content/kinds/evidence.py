"""What speaks for or against a page being content. None of it depends on a word of any language."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from functools import cached_property
from math import log1p
from typing import NamedTuple

from sitewalk.content.patterns.parts import HABIT, is_hash
from sitewalk.content.profile import Profile, heed_noindex
from sitewalk.content.shingles import ONE_IN
from sitewalk.content.site import SiteModel
from sitewalk.options import Kind

_WORDS = re.compile(r"\w+")
_DIGITS = re.compile(r"\d+")


class Peers:
    """What the pages of a site have in common, counted once for all of them."""

    def __init__(
        self, model: SiteModel, pages: Collection[Profile], copies: dict[str, str]
    ) -> None:
        self.model = model
        self.titles = Counter((page.title, page.heading) for page in pages)
        self.names = Counter(_DIGITS.sub("", page.title) for page in pages)
        self.heeds_noindex = heed_noindex(pages)
        self.linkers = Counter(url for page in pages for url in page.links)
        self.citers = Counter(url for page in pages for url in page.citations)
        self.clicks = model.clicks()
        self.layouts = Counter(page.layout for page in pages)
        shapes = {url: model.shape(url) for url in (*self.linkers, *(p.url for p in pages))}
        siblings = Counter(shape[:2] for shape in shapes.values())

        def is_a_view(url: str) -> bool:
            return "?" in url and not model.names_of(url)

        self.subjects = {
            url: shape.subject
            for url, shape in shapes.items()
            if shape.subject
            and copies.get(shape.subject) != url
            and not (
                model.names_of(url) and (siblings[shape[:2]] >= HABIT or is_a_view(shape.subject))
            )
        }
        """What each view is a view of. `/news?id=7`, with a name of its own, is none of `/news`."""
        self.views = Counter(self.subjects.values())
        self.headlined = {url for page in pages for url in page.headlines}
        self.pattern_sizes = Counter(model.shape(page.url).pattern for page in pages)
        self.pattern_links: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for page in pages:
            self.pattern_links[model.shape(page.url).pattern].update(page.own_links)
        self.labels: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
        for alias, url in (model.aliases | copies).items():
            self.labels[url] += model.labels.get(alias, ())


class Case:
    """One page among its peers. The shares of its text are filled in as they become known."""

    size = unique = repeated = borrowed = from_source = lent = 0.0
    source: Profile | None = None
    namesake: Profile | None = None
    """A likelier page of another pattern with its title."""
    twin: Profile | None = None
    """A likelier page with its name in another directory."""

    def __init__(self, peers: Peers, page: Profile) -> None:
        self.peers, self.page, self.model = peers, page, peers.model
        self.shape = self.model.shape(page.url)
        self.subject = self.model.page_at(peers.subjects.get(page.url))
        self.canonical = self.model.page_at(page.canonical)
        self.labels = self.model.labels[page.url] + peers.labels.get(page.url, ())

    def share(self, shingles: float) -> float:
        return shingles / (self.size + 1)

    @cached_property
    def is_named(self) -> bool:
        return self.model.is_named(self.page, self.labels)

    @cached_property
    def has_only_buttons(self) -> bool:
        labels = [label for label in self.labels if label]
        return bool(labels) and all(self.model.is_button(x, self.page.url) for x in labels)

    @cached_property
    def leads(self) -> list[str]:
        """Its own links to other things of its host: not to its views, nor to what lies above."""
        here, pattern = self.page.url, self.shape.pattern
        host = here[: here.index("/", 8) + 1]
        subjects = self.peers.subjects
        ours = self.subject.url if self.subject and self.subject.url != self.model.home else here
        above = {name for name in here.split("/")[3:-1] if not name.isdigit()}  # As breadcrumbs say.
        shared = self.peers.pattern_links[pattern]
        most = max(HABIT, 0.6 * self.peers.pattern_sizes[pattern])
        return [
            url
            for url in self.page.own_links
            if url.startswith(host)
            and shared[url] < most
            and not here.startswith(url.rstrip("/") + "/")
            and above.isdisjoint(self.model.labels.get(url, ()))
            and subjects.get(url) not in (here, ours)
        ]

    @cached_property
    def is_a_hub(self) -> float:
        """A list has more links than the pages on it. Pages that cite each other have as many."""
        others = [page for page in map(self.model.page_at, self.leads[:20]) if page]
        ours = len(self.page.own_links)
        return (sum(2 * len(page.own_links) < ours for page in others) + 0.5) / (len(others) + 0.5)

    @property
    def knows_its_source(self) -> bool:
        """A copy or a list has some tie to the page that its text is from. A quoted page has none."""
        page, source = self.page, self.source
        if source is None:
            return False
        is_tied = any(source is other for other in (self.subject, self.twin, self.canonical))
        is_mutual = source.url in page.links and page.url in source.links
        is_listed = is_mutual or source.url in page.own_links or self.subject is not None
        return is_tied or is_listed or page.title == source.title or page.heading == source.heading

    @property
    def has_news(self) -> bool:
        """Whether it has any text, picture or title that is its own."""
        is_namesake = self.peers.titles[self.page.title, self.page.heading] > 1
        has_data = self.page.images or (self.page.has_figures and not self.leads)
        return self.size - self.borrowed > 1 or bool(has_data) or not is_namesake

    @cached_property
    def is_thin(self) -> float:
        """From 1 for a page with no text of its own, to 0 for a paragraph."""
        return max(0, 1 - self.size * ONE_IN / 400)


class Signal(NamedTuple):
    name: str
    kind: Kind
    """What it speaks for."""
    sentence: str
    measure: Callable[[Case], float]
    only_ranks: bool = False
    """It may tell the original from its copy, but says nothing about a page with its own text."""


def _level(count: float, typical: float) -> float:
    """0 for none, 1 for the typical count, and little more for any more."""
    return min(1.5, log1p(count) / log1p(typical))


def _is_shunned(case: Case) -> bool:
    url = case.page.url
    return 2 * case.model.nofollow[url] > max(1, case.peers.linkers[url])


def _has_a_number_for_a_name(case: Case) -> bool:
    name = _DIGITS.sub("", case.page.title)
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
    below = case.page.url.partition("?")[0].rpartition("/index.")[0] or case.page.url.rstrip("/")
    return sum(url.startswith(below + "/") for url in case.leads) / (len(case.leads) + 1)


# fmt: off
OF_THE_PAGE = (
    Signal("named", "content", "links name it by its title", lambda c: c.is_named),
    Signal("headlined", "content", "a list has it as a headline",
           lambda c: c.page.url in c.peers.headlined),
    Signal("prose", "content", "it has text of its own",
           lambda c: _level(min(c.page.prose / ONE_IN, c.size), 20)),
    Signal("unique", "content", "it has text of its own", lambda c: _level(c.unique, 20)),
    Signal("picture", "content", "it has a picture or a player of its own",
           lambda c: 0 < c.page.images < 3),
    Signal("has_views", "content", "other URLs are views of it",
           lambda c: c.peers.views[c.page.url] > 0 and c.subject is None),
    Signal("cited", "content", "other pages point to it",
           lambda c: _level(c.peers.citers[c.page.url], 3)),
    Signal("headlines", "listing", "it is a list of headlines",
           lambda c: _level(len(set(c.leads).intersection(c.page.headlines)), 5) * c.is_a_hub),
    Signal("links", "listing", "it is mostly links to other pages", _link_share),
    Signal("hub", "listing", "it is mostly links to other pages",
           lambda c: _link_share(c) * c.is_a_hub),
    Signal("elsewhere", "listing", "it is mostly links to other pages", _leads_elsewhere),
    Signal("rows", "listing", "it has row upon row of links",
           lambda c: _level(min(c.page.rows, len(c.leads)), 10) * c.is_thin * c.is_a_hub),
    Signal("records", "listing", "it has row upon row of links",
           lambda c: min(1, 150 * min(c.page.rows, len(c.leads)) / (c.page.prose + 1500))
           * c.is_a_hub),
    Signal("other_rows", "listing", "it has row upon row of links",
           lambda c: _level(c.page.rows, 10) * c.page.linked / (c.page.linked + c.page.prose + 100)),
    Signal("index", "listing", "it leads to the pages below it",
           lambda c: _leads_down(c) * c.is_thin),
    Signal("view", "utility", "its address only adds to another page's",
           lambda c: c.subject is not None and c.subject.url != c.model.home),
    Signal("button_view", "utility", "it is a tab of another page",
           lambda c: c.has_only_buttons and c.subject is not None),
    Signal("hidden_view", "utility", "it is marked noindex",
           lambda c: c.page.is_noindex and not c.shape.is_plain and not c.is_named),
    Signal("tab", "utility", "it is a tab of another page",
           lambda c: c.has_only_buttons and _looks_unlike(c, c.subject)),
    Signal("in_form", "utility", "its text stands in a form",
           lambda c: c.page.in_form / (c.page.written + c.page.typed + 40)),
    Signal("one_off", "utility", "it has a layout of its own and says little",
           lambda c: (c.peers.layouts[c.page.layout] < HABIT < len(c.peers.layouts)) * c.is_thin),
    Signal("versions", "copy", "other pages have its title",
           lambda c: _level(c.peers.titles[c.page.title, c.page.heading] - 1, 3)),
    Signal("deep", "utility", "it lies far from the home page",
           lambda c: _level(c.peers.clicks.get(c.page.url, 3), 3), only_ranks=True),
    Signal("parameters", "utility", "its address has several parameters",
           lambda c: _level(max(0, len(c.shape.traits) - 1), 2)),
    Signal("choice", "utility", "its address chooses a view",
           lambda c: any(not trait.endswith("*") for trait in c.shape.traits)),
    Signal("revision", "utility", "its address names a revision",
           _has_a_hash, only_ranks=True),
    Signal("namespace", "utility", "it is in a namespace apart",
           lambda c: ":*" in c.shape.pattern or "%3A*" in c.shape.pattern),
    Signal("button", "utility", "only buttons lead to it", lambda c: c.has_only_buttons),
    Signal("thin_button", "utility", "only buttons lead to it",
           lambda c: c.has_only_buttons * c.is_thin),
    Signal("thin", "utility", "it has little text of its own",
           lambda c: c.is_thin * (not c.page.images)),
    Signal("nofollow", "utility", "the links to it are nofollow",
           lambda c: _is_shunned(c) and not c.is_named),
    Signal("noindex", "utility", "it is marked noindex",
           lambda c: c.page.is_noindex and c.peers.heeds_noindex and (c.is_thin or not c.shape.is_plain)),
    Signal("form", "utility", "it is a form with little else",
           lambda c: _level(c.page.fields, 2) * c.is_thin),
    Signal("source", "utility", "its text stands in a form",
           lambda c: c.page.typed / (c.page.typed + c.page.written + 40)),
    Signal("blank", "utility", "it says nothing that other pages do not",
           lambda c: c.model.is_blank(c.page.url)),
    Signal("numbered", "utility", "its title is only a number", _has_a_number_for_a_name,
           only_ranks=True),
    Signal("namesakes", "copy", "other pages have its title",
           lambda c: _level(c.peers.titles[c.page.title, c.page.heading] - 1, 3) * c.is_thin),
    Signal("same_title", "copy", "it has the title of the page that its address adds to",
           lambda c: c.subject is not None and c.subject.title == c.page.title),
    Signal("canonical", "copy", "it names another page as canonical",
           lambda c: c.canonical is not None and c.canonical.url not in (c.page.url, c.model.home)),
    Signal("repeated", "listing", "pages with such an address repeat its text",
           lambda c: c.share(c.repeated)),
)
OF_ITS_TEXT = (
    Signal("article", "content", "links name it by its title",
           lambda c: c.is_named * _level(c.share(c.size - c.borrowed) * c.page.prose / 100, 10)),
    Signal("old", "utility", "it is another revision of a page",
           lambda c: _has_a_hash(c) and bool(c.twin or c.subject or c.namesake)),
    Signal("second", "utility", "another page has its title",
           lambda c: c.namesake is not None and not c.is_named and not c.shape.is_plain),
    Signal("empty_view", "utility", "it adds nothing to the page that its address is made from",
           lambda c: c.subject is not None and not c.has_news),
    Signal("original", "content", "other pages repeat its text", lambda c: c.share(c.lent)),
    Signal("owned", "content", "it has text of its own",
           lambda c: _level(c.size - c.borrowed, 20)),
    Signal("twin", "utility", "it is another view of a page with its name",
           lambda c: _looks_unlike(c, c.twin)),
    Signal("twin_tab", "utility", "it is another view of a page with its name",
           lambda c: c.has_only_buttons and c.twin is not None),
    Signal("borrowed", "copy", "another page has its text", 
           lambda c: c.share(c.from_source) * c.knows_its_source),
    Signal("echo", "copy", "another page has its text",
           lambda c: c.share(c.borrowed) * (c.subject is not None or c.twin is not None)),
    Signal("teaser", "listing", "its text is taken from the pages that it leads to",
           lambda c: bool(c.source and c.source.url in c.page.headlines) * c.share(c.borrowed)),
    Signal("compiled", "listing", "its text is taken from other pages",
           lambda c: c.share(c.borrowed - c.from_source) * min(1, len(c.leads) / 3)),
)
# fmt: on
