"""One page among the others of its site, with all that the signals ask about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import chain

from sitewalk.content.patterns.parts import HABIT
from sitewalk.content.profile import Profile, heed_noindex
from sitewalk.content.shingles import ONE_IN, SAME, share_within
from sitewalk.content.site import SiteModel

_A_PARAGRAPH = 400
_SOME_ARTICLES = 4
_SLASH = re.compile("/")
DIGITS = re.compile(r"\d+")


def headlines_of(model: SiteModel, page: Profile) -> set[str]:
    """A heading is none if it leads to a view of its page, or to the next one, which leads back."""
    others = ((url, model.page_at(url)) for url in page.headlines)
    return {
        url
        for url, other in others
        if other is None or (other.title != page.title and page.url not in other.headlines)
    }


def _directories(url: str) -> list[str]:
    return [name for name in url.split("/")[3:-1] if not name.isdigit()]


def _shared_links(model: SiteModel, pages: Collection[Profile]) -> dict[str, set[str]]:
    patterns = defaultdict(list)
    for page in pages:
        patterns[model.shape(page.url).pattern].append(page.own_links)
    shared = {}
    for pattern, links in patterns.items():
        most, counts = max(HABIT, 0.6 * len(links)), Counter(chain.from_iterable(links))
        shared[pattern] = {url for url, count in counts.items() if count >= most}
    return shared


class Peers:
    """What the pages of a site have in common, counted once for all of them."""

    def __init__(
        self, model: SiteModel, pages: Collection[Profile], copies: dict[str, str]
    ) -> None:
        self.model = model
        self.titles = Counter((page.title, page.heading) for page in pages)
        self.names = Counter(DIGITS.sub("", page.title) for page in pages)
        self.heeds_noindex = heed_noindex(pages)
        self.linkers = Counter(chain.from_iterable(page.links for page in pages))
        self.citers = Counter(chain.from_iterable(page.citations for page in pages))
        self.clicks = model.clicks()
        articles = sum(len(page.shingles) > _A_PARAGRAPH / ONE_IN / 2 for page in pages)
        self.wordiness = articles / (articles + _SOME_ARTICLES)
        """On a small or a terse site, saying little is nothing against a page."""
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
        self.headlined = {url for page in pages for url in headlines_of(model, page)}
        self.shared_links = _shared_links(model, pages)
        """For each pattern, the own links that most of its pages have."""
        directories = {name for page in pages for name in _directories(page.url)}
        self.crumbs: defaultdict[str, set[str]] = defaultdict(set)
        """For the name of each directory, where links with that label lead."""
        for url, labels in model.labels.items():
            for name in directories.intersection(labels):
                self.crumbs[name].add(url)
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
        self.goes_on = self.subject is not None and self._continues(self.subject)
        """It is a later page of a thread or an article, and so no view of the first."""
        if self.goes_on or (self.subject and self._is_an_article_below(self.subject)):
            self.subject = None
        self.headlines = headlines_of(self.model, page)
        self.canonical = self.model.page_at(page.canonical)
        self.labels = self.model.labels[page.url] + peers.labels.get(page.url, ())

    def _is_an_article_below(self, above: Profile) -> bool:
        """Each year's `/programme` has the address of a view, but is long prose of its own."""
        page = self.page
        is_prose = page.prose > max(2 * _A_PARAGRAPH, 0.7 * (page.written + page.linked))
        if self.shape.traits or page.is_noindex or page.title == above.title or not is_prose:
            return False
        return share_within(page.shingles, above.shingles) < 1 - SAME

    def _continues(self, first: Profile) -> bool:
        page = self.page
        if not (self.shape.is_numbered and page.layout == first.layout and page.prose):
            return False
        is_paged = self.model.has_number_for_label(page.url) or first.title == page.title
        return is_paged and share_within(page.shingles, first.shingles) < 1 - SAME

    @property
    def stands_alone(self) -> bool:
        """Its address ties it to no other page. Home is tied to all."""
        home = self.model.home
        is_a_view = self.shape.tail or (self.subject and self.subject.url != home)
        return not is_a_view and self.page.url != home

    @property
    def namesakes(self) -> int:
        return 0 if self.goes_on else self.peers.titles[self.page.title, self.page.heading] - 1

    def share(self, shingles: float) -> float:
        return shingles / (self.size + 1)

    @cached_property
    def is_named(self) -> bool:
        return self.model.is_named(self.page, self.labels)

    @cached_property
    def has_only_buttons(self) -> bool:
        labels = [label for label in self.labels if label and not self.goes_on]
        return bool(labels) and all(self.model.is_button(x, self.page.url) for x in labels)

    @cached_property
    def leads(self) -> list[str]:
        """Its own links to other things of its host: not to its views, nor to what lies above."""
        here, peers = self.page.url, self.peers
        host = here[: here.index("/", 8) + 1]
        ours = self.subject.url if self.subject and self.subject.url != self.model.home else here
        urls = set(self.page.own_links) - peers.shared_links[self.shape.pattern]
        for name in _directories(here):
            urls = urls.difference(peers.crumbs.get(name, ()))
        for slash in _SLASH.finditer(here):
            urls -= {here[: slash.start()], here[: slash.end()]}
        return [
            url
            for url in self.page.own_links
            if url in urls and url.startswith(host) and peers.subjects.get(url) not in (here, ours)
        ]

    @cached_property
    def is_a_hub(self) -> float:
        """A list has more links than the pages on it. Pages that cite each other have as many."""
        others = [page for page in map(self.model.page_at, self.leads[:20]) if page]
        ours = len(self.page.own_links)
        return (sum(2 * len(page.own_links) < ours for page in others) + 0.5) / (len(others) + 0.5)

    @property
    def leads_to_its_source(self) -> bool:
        """As a list does, if only to a place in it."""
        model, source = self.model, self.source
        ends = (end for url in self.leads for end in (url, model.shape(url).subject))
        return source is not None and any(model.page_at(url) is source for url in ends)

    @property
    def knows_its_source(self) -> bool:
        """A copy or a list has some tie to the page that has its text. A quoted page has none."""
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
        has_data = self.page.images or (self.page.has_figures and not self.leads)
        return self.size - self.borrowed > 1 or bool(has_data) or not self.namesakes

    @cached_property
    def is_thin(self) -> float:
        """From 1 for a page with no text of its own, to 0 for a paragraph."""
        return max(0, 1 - self.size * ONE_IN / _A_PARAGRAPH)
