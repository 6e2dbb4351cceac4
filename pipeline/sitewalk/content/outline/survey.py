"""What the outline keeps of each page, and the terms in which its evidence is given."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from sitewalk.content.outline.items import Item, Step, read_items
from sitewalk.content.outline.names import family_of
from sitewalk.content.template import Template
from sitewalk.web.page import Page

Path = tuple[Step, ...]
"""From the top of the site down."""

SHOWN = 0.5
"""The strength from which a site shows an arrangement. Below it, one is only inferred."""

_LONGEST_RUN = 16
_READINGS = 3
"""A menu is read on a few pages, since each shows its own entry in another way."""
_TITLE_PARTS = re.compile(r"\s+(?:[|–—·»•/-]|::)\s+|: ")
_COUNT = re.compile(r"\s*[(\[]\d+[)\]]$")


class Member(NamedTuple):
    title: str
    is_content: bool
    """If not, it is a listing."""


class Claims(NamedTuple):
    """One arrangement that the site shows."""

    strength: float
    paths: Mapping[str, Path]
    """For each page, the sections above it."""


class Survey:
    def __init__(
        self, home: str, members: Mapping[str, Member], ends: Mapping[str, str], template: Template
    ) -> None:
        """`ends` leads from redirects and copies to the members."""
        self.home, self.members = home, members
        self._ends = {url: url for url in members} | {u: e for u, e in ends.items() if e in members}
        self._template = template
        self.content = 0
        """How many content pages were read."""
        self.headings: dict[str, str] = {}
        self.runs: defaultdict[str, dict[str, Path]] = defaultdict(dict)
        """For each place, the short row of links that each page has there."""
        self.menus: defaultdict[str, list[list[Item]]] = defaultdict(list)
        self.listed: dict[str, tuple[str, ...]] = {}
        """The pages that each one lists, outside its template."""
        self.labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.order: dict[str, int] = {}
        """The pages of the menus, and then of the lists, as a reader meets them."""
        self.menu: set[str] = set()
        self._readings: Counter[int] = Counter()
        self._shared: dict[Path, Path] = {}

    def add(self, page: Page) -> None:
        """Home comes first."""
        is_content = self.members[page.url].is_content
        self.content += is_content
        self.headings[page.url] = page.emphasis.get("h1", "")[:300]
        regions = read_items(page, self._template, self._ends)
        self._note_runs(page.url, [item for items in regions.values() for item in items])
        own = regions.pop("", [])
        for region, items in regions.items():
            shape = hash((region, *(item.step.title for item in items)))
            if self._readings[shape] < _READINGS:
                self._readings[shape] += 1
                self.menus[region].append(items)
                self._note_links(items)
            if page.url == self.home:
                self.menu.update(item.step.url for item in items if item.step.url)
        entries = [item for item in own if item.is_entry and item.step.url not in (None, page.url)]
        if entries:
            self.listed[page.url] = tuple(dict.fromkeys(item.step.url or "" for item in entries))
        if page.url == self.home or not is_content:
            self.menus[f" {page.url}"].append(own)
            self._note_links(entries)

    def name(self, url: str) -> str:
        """What the site's links call a page, if its title agrees. Or else its title's own part."""
        labels = self.labels.get(url, Counter())
        for label in sorted(labels, key=lambda label: (-labels[label], -len(label), label)):
            if self.is_name(label, url) and not label.isdigit():
                return self.spelt_out(label, url)
        return self._own_title(url)

    def spelt_out(self, label: str, url: str) -> str:
        """A label made from the address, such as `open-nights`, gives way to the page's title."""
        title = self._own_title(url)
        return title if label.islower() and _slug(label) == _slug(title) else label

    def is_leaf(self, url: str) -> bool:
        """Content, or a page that has little to say and stands among it, as a photo's may."""
        if self.members[url].is_content:
            return True
        return url not in self.at_home and family_of(url) in self._families_of_content

    @cached_property
    def at_home(self) -> set[str]:
        """What the home page has in its menus and lists."""
        return self.menu.union(self.listed.get(self.home, ()))

    def is_name(self, label: str, url: str) -> bool:
        said = f"{self.members[url].title} {self.headings.get(url, '')}"
        return len(label) > 1 and label.casefold() in said.casefold()

    def _own_title(self, url: str) -> str:
        title, heading = self.members[url].title, self.headings.get(url, "")
        own = [part for part in _TITLE_PARTS.split(title) if part not in self._usual_parts]
        fits = (part for part in own if part in heading)
        return next(fits, " – ".join(own)) or heading or title or url

    @cached_property
    def _families_of_content(self) -> set[str]:
        content = Counter(family_of(url) for url, each in self.members.items() if each.is_content)
        every = Counter(map(family_of, self.members))
        return {family for family, pages in content.items() if pages > 0.75 * every[family]}

    @cached_property
    def _usual_parts(self) -> set[str]:
        titles = (_TITLE_PARTS.split(member.title) for member in self.members.values())
        counts = Counter(part for parts in titles for part in set(parts))
        return {part for part, pages in counts.items() if pages > max(2, len(self.members) / 2)}

    def _note_links(self, items: list[Item]) -> None:
        for url, label in (item.step for item in items):
            if url:
                self.order.setdefault(url, len(self.order))
                self.labels[url][_COUNT.sub("", label)] += 1

    def _note_runs(self, url: str, items: list[Item]) -> None:
        runs: defaultdict[str, list[Step]] = defaultdict(list)
        for item in items:
            runs[item.place].append(item.step)
        for place, steps in runs.items():
            run = tuple(dict.fromkeys(steps))
            if len(run) <= _LONGEST_RUN and any(step.url for step in run):
                self.runs[place][url] = self._shared.setdefault(run, run)


def _slug(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
