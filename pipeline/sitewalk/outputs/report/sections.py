"""Groups a site's pages into a handful of directories, however many pages it has."""

import re
from collections import Counter
from dataclasses import dataclass, field

from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import place, without_index

_MOST_SECTIONS = 12
_DASH = re.compile(r" +[|·•»–—-] +")
_DEEPEST = 8
_NEARLY_ALL = 0.9
_PER_LEVEL = 3  # A directory must be this much larger than one a level up, to be shown before it.


@dataclass
class Section:
    prefix: str
    """Empty for the pages on the hosts that found no room."""
    pages: list[str] = field(default_factory=list)
    title: str = ""
    name: str = ""
    """The prefix, less that of the section above it."""
    depth: int = 0
    last: int = 0
    """The number of the last section below it, or its own."""
    total: int = 0
    """Its pages and those of the sections below it."""


def sections_of(view: SiteView) -> list[Section]:
    """The home page's section first. A page belongs to the deepest section above it."""
    trails = {page.url: directories(page.url) for page in view.members}
    chosen = _choose(list(trails.values()), trails[view.home])
    parts = Counter(part for page in view.members for part in set(_DASH.split(page.title)))
    site_name = {part for part, count in parts.items() if count > len(view.members) / 2}
    sections: dict[str, Section] = {}
    for url, trail in trails.items():
        prefix = next((directory for directory in reversed(trail) if directory in chosen), "")
        section = sections.setdefault(prefix, Section(prefix))
        section.pages.append(url)
        if without_index(place(url)) == prefix:
            section.title = _own_part(view.decisions[url].title, site_name)
    for prefix, section in sections.items():
        above = sorted(
            other for other in sections if other not in ("", prefix) and prefix.startswith(other)
        )
        section.depth = len(above)
        section.name = prefix.removeprefix(above[-1]) if above else prefix or "Other hosts"
    host = trails[view.home][0]
    ordered = sorted(
        sections.values(), key=lambda s: (not s.prefix.startswith(host), s.prefix or "~")
    )
    for number, section in enumerate(ordered):
        section.last = number
        while section.last + 1 < len(ordered) and ordered[section.last + 1].depth > section.depth:
            section.last += 1
        section.total = sum(len(each.pages) for each in ordered[number : section.last + 1])
    return ordered


def directories(url: str) -> list[str]:
    """`a.test/`, `a.test/x/` for `https://a.test/x/y`."""
    names = place(url).partition("?")[0].split("/")[:-1][:_DEEPEST]
    return ["/".join(names[:depth]) + "/" for depth in range(1, len(names) + 1)]


def _own_part(title: str, site_name: set[str]) -> str:
    return " · ".join(part for part in _DASH.split(title) if part not in site_name)


def _choose(trails: list[list[str]], home: list[str]) -> set[str]:
    sizes = Counter(directory for trail in trails for directory in trail)
    largest_child: Counter[str] = Counter()
    for directory, size in sizes.items():
        parent = directory[:-1].rpartition("/")[0] + "/"
        largest_child[parent] = max(largest_child[parent], size)

    worth: dict[str, float] = {}
    for trail in {tuple(trail) for trail in trails}:
        # Each host's pages need a root: the deepest directory that holds them all.
        root = max(depth for depth, name in enumerate(trail) if sizes[name] == sizes[trail[0]])
        worth[trail[root]] = sizes[trail[root]] * _PER_LEVEL**2
        forks = [d for d in trail[root + 1 :] if largest_child[d] < _NEARLY_ALL * sizes[d]]
        worth |= {d: sizes[d] / _PER_LEVEL**level for level, d in enumerate(forks) if sizes[d] > 1}
    ranked = sorted(worth, key=lambda d: (d not in home, -worth[d], d))
    return set(ranked[:_MOST_SECTIONS])
