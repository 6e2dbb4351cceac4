"""One model of a site: its template, its pages' own parts, its URL patterns and its links' labels.

It grows a page at a time and does no I/O, so a running crawl and a stored site share it.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import filterfalse, islice
from typing import NamedTuple
from urllib.parse import unquote

from sitewalk.content.patterns import Shape, UrlIndex
from sitewalk.content.patterns.parts import is_hash
from sitewalk.content.profile import Profile, media_of, profile_of
from sitewalk.content.template import FEWEST_PAGES, SAMPLE, Template, layout_of, learn_template
from sitewalk.web.page import Page
from sitewalk.web.urls import origin, place

_OF_A_LAYOUT = 10
_BUTTON_TARGETS = 4
_MOST_LABELS = 8
_SEPARATORS = re.compile("[=;&]")
_WORDS = re.compile(r"\w+")
_GROWTH = 3
_COMPANY = 100
_MOST_NEIGHBOURS = 20


Links = list[tuple[str, str]]
"""Each link's URL and label."""


class Reading(NamedTuple):
    """All that the model takes from a page."""

    profile: Profile
    links: Links
    nofollow: tuple[str, ...]


class SiteModel:
    def __init__(self, home: str, sample: int = SAMPLE) -> None:
        """`sample` pages are kept whole, to learn the template from."""
        self.home, self._enough = home, sample
        self.pages: dict[str, Profile] = {}
        self.aliases: dict[str, str] = {}
        """Where redirects and second URLs lead."""
        self.labels: dict[str, tuple[str, ...]] = {home: ()}
        """Every URL that is known, with the first few labels of the links to it."""
        self._targets: Counter[str] = Counter()
        self.nofollow: Counter[str] = Counter()
        """How many pages mark their link to each URL so."""
        self.template = Template()
        self._index = UrlIndex(())
        self._grouped = 0
        self._hosts: set[str] = set()
        self._sample: list[Page] = []
        self._layouts: Counter[str] = Counter()
        self._usual: frozenset[str] = frozenset()
        self._learnt_from = 0
        self._unprofiled: list[Page] = []
        self._namesakes: defaultdict[str, list[str]] = defaultdict(list)
        self._digests: Counter[bytes] = Counter()
        self._sayings: Counter[int | tuple[int, int]] = Counter()

    def add(self, page: Page) -> None:
        """The first pages, and the first of each later layout, shape the template."""
        self._note_links(page.url, _labelled_links(page), page.hints.nofollow)
        layout, size = layout_of(page), len(self._sample)
        if size < self._enough or (
            self._layouts[layout] < _OF_A_LAYOUT and size < 2 * self._enough
        ):
            self._sample.append(page)
            self._layouts[layout] += 1
        self._unprofiled.append(page)
        if len(self._unprofiled) > self._enough:  # Whole pages take much memory.
            self.catch_up()

    def reader(self) -> Callable[[Page], Reading]:
        """Reads further pages by the template as it stands, in any process, for `take`."""
        self.catch_up(is_final=True)
        return partial(_read, self.template, self._usual)

    def take(self, reading: Reading) -> None:
        self._note_links(reading.profile.url, reading.links, reading.nofollow)
        self._keep(reading.profile)

    def know(self, url: str) -> None:
        self.labels.setdefault(url, ())

    def catch_up(self, *, is_final: bool = False) -> None:
        """Give every page that was added its profile, by a template that is not too old."""
        size = len(self._sample)
        is_due = is_final or size >= _GROWTH * self._learnt_from
        is_due |= (
            self._learnt_from < self._enough <= size or size >= self._learnt_from + self._enough / 2
        )
        if size > self._learnt_from and is_due:
            self.template, self._learnt_from = learn_template(self._sample), size
            self._usual = _usual(self._sample)
            self._unprofiled = list({p.url: p for p in (*self._sample, *self._unprofiled)}.values())
        for page in self._unprofiled:
            self._keep(profile_of(page, self.template, self._usual))
        self._unprofiled.clear()

    def regroup(self, growth: float = 1.0) -> bool:
        """Find the URL patterns again, if the known URLs have grown by more than this factor."""
        if len(self.labels) <= growth * self._grouped:
            return False
        self._index = UrlIndex(url for url in self.labels if origin(url) in self._hosts)
        self._grouped = len(self.labels)
        return True

    def shape(self, url: str) -> Shape:
        """The URLs of a host with no page so far have no patterns."""
        host = origin(url)
        return self._index.shape(url) if host in self._hosts else Shape(f"{place(host)}/*")

    def page_at(self, url: str | None) -> Profile | None:
        return self.pages.get(url) or self.pages.get(self.aliases.get(url, "")) if url else None

    def is_blank(self, url: str) -> bool:
        """Whether other pages say just the same, but for a date or their number."""
        page = self.pages[url]
        alike = self._sayings[page.wording, page.data]
        return alike >= FEWEST_PAGES and alike > self._sayings[page.wording] / 2

    def is_button(self, label: str, url: str) -> bool:
        """One label that leads to many things, such as "Edit". A file's name leads to one."""
        if self._targets[label] < _BUTTON_TARGETS:
            return False
        is_its_name = f"/{label}/" in f"{_SEPARATORS.sub('/', unquote(url))}/"
        return not is_its_name or label in self.shape(url).pattern

    def names_of(self, url: str, labels: Iterable[str] | None = None) -> list[str]:
        """The labels of the links to it that are no buttons, numbers or hashes."""
        return [
            label
            for label in (self.labels.get(url, ()) if labels is None else labels)
            if any(map(str.isalpha, label)) and not (is_hash(label) or self.is_button(label, url))
        ]

    def is_named(self, page: Profile, labels: Iterable[str] | None = None) -> bool:
        """Whether a link to it is mostly words of its title or heading."""
        name = set(_WORDS.findall(f"{page.title} {page.heading}".lower()))
        names = (set(_WORDS.findall(label.lower())) for label in self.names_of(page.url, labels))
        return any(2 * len(words & name) > len(words) for words in names)

    def has_number_for_label(self, url: str) -> bool:
        """As the later pages of a list have."""
        return any(label.isdigit() and label != "1" for label in self.labels.get(url, ()))

    def clicks(self) -> dict[str, int]:
        """How far each page is from home, in the order in which a reader meets them."""
        clicks, queue = {self.home: 0}, [self.pages[self.home]]
        for page in queue:
            for url in filterfalse(clicks.__contains__, page.links):
                clicks[url] = clicks[page.url] + 1
                if (found := self.page_at(url)) and (found.url == url or found.url not in clicks):
                    clicks[found.url] = clicks[url]
                    queue.append(found)
        return clicks

    def is_a_revision(self, url: str) -> bool:
        """Its directory names a revision, and another page has its name."""
        *directories, name = url.rstrip("/").split("/")
        return any(map(is_hash, directories[3:])) and len(self._namesakes.get(name, ())) > 1

    def around(self, urls: Iterable[str | None]) -> list[Profile]:
        """These pages with those that they may repeat, and some of the site's for company."""
        found = dict(islice(self.pages.items(), _COMPANY))
        for page in filter(None, map(self.page_at, urls)):
            found[page.url] = page
            near = (
                self.shape(page.url).subject,
                page.canonical,
                *page.own_links[:_MOST_NEIGHBOURS],
            )
            near += tuple(url for name in _names(page) for url in self._namesakes[name])
            found |= {other.url: other for other in map(self.page_at, near) if other}
        return list(found.values())

    def _keep(self, page: Profile) -> None:
        if earlier := self.pages.get(page.url):
            self._count(earlier, -1)
        else:
            for urls in map(self._namesakes.__getitem__, _names(page)):
                urls += [page.url] * (len(urls) < FEWEST_PAGES)
        self.pages[page.url] = page.interned()
        self._count(page, 1)

    def _count(self, page: Profile, change: int) -> None:
        """Equal pages count once."""
        was = self._digests[page.digest]
        self._digests[page.digest] += change
        if 0 in (was, was + change):
            self._sayings[page.wording] += change
            self._sayings[page.wording, page.data] += change

    def _note_links(self, source: str, links: Links, nofollow: tuple[str, ...]) -> None:
        labels = self.labels
        self._hosts.add(origin(source))
        self.know(source)
        for url, label in links:
            known = labels.get(url, ())
            if label not in known and len(known) < _MOST_LABELS:
                labels[sys.intern(url)] = (*known, sys.intern(label))
                self._targets[label] += 1
        if nofollow:
            self.nofollow.update(url for url in nofollow if url != source)


def _read(template: Template, usual: frozenset[str], page: Page) -> Reading:
    return Reading(profile_of(page, template, usual), _labelled_links(page), page.hints.nofollow)


def _labelled_links(page: Page) -> Links:
    return [(anchor.url, anchor.label) for anchor in page.anchors if anchor.url != page.url]


def _names(page: Profile) -> tuple[str, str]:
    return page.title, page.url.rstrip("/").rpartition("/")[2]


def _usual(pages: Iterable[Page]) -> frozenset[str]:
    distinct = {(page.title, page.text): page for page in pages}.values()
    counts = Counter(part for p in distinct for part in {*media_of(p), *p.fields})
    enough = max(FEWEST_PAGES, len(distinct) / 2)
    return frozenset(part for part, pages in counts.items() if pages >= enough)
