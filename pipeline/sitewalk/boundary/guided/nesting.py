"""The question that is put to each directory: is it a site of its own, or part of the one around it?"""

from dataclasses import dataclass
from functools import cached_property

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.places import domain_of, is_within
from sitewalk.boundary.guided.sample import Sample

PART_UNTIL_SHOWN = -2.5


@dataclass
class Nesting:
    inner: Sample
    outer: Sample
    """Pages of the site around the directory. There may be none, as on a host with no root page."""
    outer_is_account: bool = False
    separate_siblings: int = 0
    other_siblings: int = 0

    @cached_property
    def trail(self) -> list[str]:
        """The directories from the outer site down to this one."""
        return self.inner.prefix[len(self.outer.prefix) + 1 :].split("/")

    @property
    def name(self) -> str:
        return self.trail[-1]

    @property
    def outer_is_host(self) -> bool:
        return "/" not in self.outer.prefix

    @property
    def is_account(self) -> bool:
        if self.name.startswith("@"):
            return self.outer_is_host and len(self.trail) == 1 and self.name[1:2].isalnum()
        return self.name.startswith(("~", "%7E")) and len(self.name) > 1

    @cached_property
    def listed_in(self) -> str | None:
        """The list of owners, such as `people`, that the directory is an entry of."""
        if self.outer_is_account or words.is_term(self.name) or words.is_list_of_owners(self.name):
            return None
        above = [name for name in self.trail[:-1] if not words.is_term(name)]
        return above[-1] if above and words.is_list_of_owners(above[-1]) else None

    @cached_property
    def shared_name(self) -> str | None:
        names = self.inner.names
        return next((names[name] for name in names if name in self.outer.known_as), None)

    @cached_property
    def own_name(self) -> str | None:
        """A name that the pages repeat and the outer site does not use."""
        names = [n for key, n in self.inner.names.items() if key not in self.outer.known_as]
        if len(self.inner) == 1:
            page = self.inner.pages[0]
            if page.site_name in names:
                return page.site_name
            if self.shared_name or len(names) < 2:
                return None
        return names[-1] if names else None

    @cached_property
    def edition_year(self) -> str | None:
        year = words.year_in(self.name)
        if year and not self.shared_name and self.inner.mostly(lambda page: year in page.title):
            return year
        return None

    @cached_property
    def shares_stylesheets(self) -> bool:
        return self.inner.mostly(self._shares_stylesheets)

    @cached_property
    def repeats_menu(self) -> bool:
        front = self.outer.front
        menus = [self.outer.navigation, self.outer.menu, front.menu if front else ()]
        for menu in menus:
            entries = {link for link in menu if self.outer.holds(link)}
            beyond = {link for link in entries if not self.inner.holds(link)}
            enough = max(2, len(beyond) / 2)
            if self.inner.mostly(lambda p, b=beyond, n=enough: len(b.intersection(p.links)) >= n):
                return True
        return False

    @cached_property
    def pages_linking_home(self) -> int:
        return self.inner.count(lambda page: any(map(self.is_outer_home, page.links)))

    def is_outer_home(self, link: str) -> bool:
        return not self.inner.holds(link) and _is_top(link, self.outer)

    def is_inner_home(self, link: str) -> bool:
        return _is_top(link, self.inner) and not self.outer.is_front(link)

    def _shares_stylesheets(self, page: Look) -> bool:
        # Two sites may well take one font or library from the same third party.
        common = page.stylesheets & self.outer.stylesheets
        if any(domain_of(sheet) == domain_of(page.spot) for sheet in common):
            return True
        return not page.local_stylesheets and 2 * len(common) > len(page.stylesheets)


def _is_top(link: str, sample: Sample) -> bool:
    """Whether `link` is a section's front page, in any language or version."""
    if not is_within(link, sample.prefix):
        return False
    below = link[len(sample.prefix) :].split("/")[1:]
    return sample.is_front(link) or (
        bool(below) and all(words.is_language(name) or words.is_version(name) for name in below)
    )
