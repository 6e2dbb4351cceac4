"""A site's pages as far as they are known, and one of them in that light."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from sitewalk.content.kinds.own import Outline, Own, Template, own_part
from sitewalk.content.patterns import Shape, UrlIndex
from sitewalk.content.patterns.words import ANY_ACTIONS
from sitewalk.options import Kind
from sitewalk.web.page import Page
from sitewalk.web.urls import origin

FEW_WORDS = 25
SHORT_TEXT = 100
_MOST_NAMESAKES = 8
_DIGITS = re.compile(r"\d+")


class Judgement(NamedTuple):
    kind: Kind
    reason: str
    copy_of: str | None = None
    is_close: bool = False
    """It could go either way, so the other pages of its pattern may outvote it."""


class Corpus:
    """The pages and URLs of one site, with the templates that they show."""

    def __init__(self, home: str) -> None:
        self.home = home
        self.urls = UrlIndex()
        self.pages: dict[str, Outline] = {}
        self.aliases: dict[str, str] = {}
        self.nofollow: set[str] = set()
        self.namesakes: defaultdict[str, list[str]] = defaultdict(list)
        self.template = Template()
        self._indexable = 0
        self._names: Counter[str] = Counter()
        self._shapes: dict[str, Shape] = {}
        self._distinct_shapes: dict[Shape, Shape] = {}
        self._templates: defaultdict[str, Template] = defaultdict(Template)

    @property
    def heeds_noindex(self) -> bool:
        """A site that hides every page from search engines says nothing by it."""
        return self._indexable > len(self.pages) / 50

    def add(self, page: Page) -> None:
        self.pages[page.url] = Outline.of(page)
        self._indexable += not page.hints.is_noindex
        self._names[_DIGITS.sub("", page.title)] += 1
        self.nofollow.update(page.hints.nofollow)
        if len(self.namesakes[page.title]) < _MOST_NAMESAKES:
            self.namesakes[page.title].append(page.url)

    def learn(self, url: str) -> None:
        """Let a page that was added shape the templates."""
        self.template.learn(self.pages[url])
        self._templates[self.shape(url).pattern].learn(self.pages[url])

    def regroup(self) -> None:
        """Group the pages again, by all the URLs that are known now."""
        self.urls.find_habits()
        self._shapes.clear()
        self._distinct_shapes.clear()
        self._templates.clear()
        for url in self.pages:
            self.learn(url)

    def shape(self, url: str) -> Shape:
        if (shape := self._shapes.get(url)) is None:
            shape = self.urls.shape(url)
            shape = self._shapes[url] = self._distinct_shapes.setdefault(shape, shape)
        return shape

    def is_only_numbered(self, page: Outline) -> bool:
        """Its title is like "Message 12": many others differ from it only in a number."""
        name = _DIGITS.sub("", page.title)
        return name != page.title and self._names[name] > 2 * len(self.namesakes[page.title]) + 2

    def page_at(self, url: str | None) -> Outline | None:
        return self.pages.get(self.aliases.get(url, url)) if url else None

    def own(self, page: Outline) -> Own:
        return own_part(page, (self.template, self._templates[self.shape(page.url).pattern]))


class Case:
    """One page, with what the rules ask about it."""

    def __init__(self, corpus: Corpus, page: Outline) -> None:
        self.corpus = corpus
        self.page = page
        self.shape = corpus.shape(page.url)
        self.own = corpus.own(page)
        self.subject = corpus.page_at(self.shape.subject)

    @property
    def is_variant(self) -> bool:
        """It has the title of the page that it is a view of."""
        return self.subject is not None and self.subject.title == self.page.title

    @cached_property
    def leads(self) -> list[str]:
        """Its own links to other things of its host: not to its views, nor to what lies above."""
        here, host = self.page.url, origin(self.page.url) + "/"
        filters = here + "?" if "?" not in here and here != host else "?"

        def is_onward(url: str) -> bool:
            if url == here or lies_below(here, url):
                return False
            shape = self.corpus.shape(url)
            if shape.is_paging or (shape.is_view and not shape.words.isdisjoint(ANY_ACTIONS)):
                return False
            is_own_view = shape.is_view and shape.subject == here and len(shape.traits) != 1
            return not (is_own_view or url.startswith(filters))

        # A filter's few results may well be in all the other filters that were fetched.
        own = own_part(self.page, [self.corpus.template]) if self.is_variant else self.own
        return [url for url in own.links if url.startswith(host) and is_onward(url)]


def lies_below(url: str, above: str) -> bool:
    """Both may carry one query, as of a branch or a language."""
    path, _, query = above.partition("?")
    return url.startswith(path.rstrip("/") + "/") and (not query or url.endswith(f"?{query}"))
