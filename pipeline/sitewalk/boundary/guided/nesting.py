"""The question put to each section: is it a site of its own, or part of the one around it?"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.places import domain_of, host_of, is_within
from sitewalk.boundary.guided.sample import TOP_OF_MENU, Sample

_WORDS_IN_COMMON = 0.12
"""Texts in one language share more of their running words than this: articles and the like."""
SHARED_HOST = 2
"""With so many sites side by side, the directory that holds them is known to be shared."""


@dataclass
class Nesting:
    """The facts that more than one signal uses."""

    inner: Sample
    outer: Sample
    """Pages of the site around the directory. There may be none, as on a host with no root page."""
    holds_seed: bool = False
    is_within_personal: bool = False
    is_within_project: bool = False
    siblings_that_are_sites: int = 0
    siblings_that_are_parts: int = 0
    surest_sibling: float = 0
    """The highest confidence among the siblings that are sites, each by its own pages."""
    companion: tuple[str, Judgement] | None = None
    """A directory that the same application fills, and what that was taken for."""

    @property
    def parameter(self) -> str:
        """The one that names the section, if it is not a directory."""
        return self.inner.prefix.partition("?")[2]

    @cached_property
    def trail(self) -> list[str]:
        """The directories from the outer site down to this section."""
        names = self.inner.prefix[len(self.outer.prefix) + 1 :].split("/")
        return names[:-1] if self.parameter else names

    @property
    def name(self) -> str:
        return self.parameter.partition("=")[2] or self.trail[-1]

    @property
    def is_among_sites(self) -> bool:
        sites = self.siblings_that_are_sites
        if sites < (4 if self.listed_in else 32) or sites < 4 * self.siblings_that_are_parts:
            return False
        return not (words.only_divides(self.name) or self.is_in_navigation)

    @property
    def is_account(self) -> bool:
        if self.name.startswith("@"):
            return self.inner.prefix.count("/") == 1 and self.name[1:2].isalnum()
        # Far down a path, as in a code browser, it is only the name of a folder.
        return self.name.startswith("~") and self.name[1:2].isalnum() and len(self.trail) <= 3

    @cached_property
    def listed_in(self) -> str | None:
        """The list of owners, such as `people`, that the directory is an entry of."""
        above = [name for name in self.inner.prefix.split("/")[1:-1] if not words.is_term(name)]
        if self.is_within_personal or not above or not words.is_list_of_owners(above[-1]):
            return None
        return None if words.is_term(self.name) or words.is_list_of_owners(self.name) else above[-1]

    @cached_property
    def shared_name(self) -> str | None:
        names = self.inner.names
        shared = (names[name] for name in names if self._is_outer_name(name))
        return next((name for name in shared if not words.is_no_name(name)), None)

    @cached_property
    def own_name(self) -> str | None:
        """A name that the pages repeat and the outer site does not use."""
        names = [n for key, n in self.inner.names.items() if not self._is_outer_name(key)]
        if len(self.inner) == 1:
            page = self.inner.pages[0]
            if page.site_name in names:
                return page.site_name
            if self.shared_name or len(names) < 2:
                return None
        return next((name for name in reversed(names) if not words.is_no_name(name)), None)

    @cached_property
    def leading_name(self) -> str | None:
        """The words that most titles start with, unless the outer site's do too."""
        starts = [page.names[0].split() for page in self.inner.pages if page.names]
        first, count = next(iter(Counter(s[0] for s in starts).most_common(1)), ("", 0))
        if count < 2 or 2 * count <= len(self.inner):
            return None
        columns = zip(*(start for start in starts if start[0] == first), strict=False)
        name = " ".join(same[0] for same in takewhile(lambda c: len(set(c)) == 1, columns))
        return None if self._is_outer_name(name.casefold()) else name

    @cached_property
    def has_own_menu(self) -> bool:
        inner = self.inner
        menu, repeated = inner.constant(inner.menu), inner.constant(inner.repeated_links)
        own = sum(map(inner.holds, menu))
        if own == 2 and (self.repeats_menu or sum(map(self.outer.holds, menu)) < 4):
            return True
        away = [link for link in menu if not inner.holds(link)]
        is_another_s = self.outer.linked.isdisjoint(away) and not any(map(self.is_outer_home, away))
        if own and len(away) >= 2 and is_another_s and self.has_own_logo:
            return True  # Its site has other directories.
        return max(own, sum(map(inner.holds, repeated))) >= 3

    @cached_property
    def known_pages(self) -> set[str]:
        """The section's pages that the sample has or links to."""
        return {*filter(self.inner.holds, self.inner.linked), *(p.spot for p in self.inner.pages)}

    @cached_property
    def is_in_another_language(self) -> bool:
        """By what both declare, or else by how few words they have in common."""
        if self.inner.language and self.outer.language:
            return self.inner.mostly(lambda page: page.language not in ("", self.outer.language))
        own, theirs = self.inner.vocabulary, self.outer.vocabulary
        shared = sum(count for word, count in own.items() if word in theirs and word.isalpha())
        return shared < _WORDS_IN_COMMON * own.total()

    @property
    def has_own_logo(self) -> bool:
        return self._logo_leads(self.is_inner_home)

    @cached_property
    def has_outer_logo(self) -> bool:
        theirs = {page.logo_link for page in self.outer.pages}
        return bool(theirs) and self._logo_leads(lambda to: to in theirs or self.is_outer_home(to))

    @property
    def has_own_identity(self) -> bool:
        return bool(self.own_name) and not self.shared_name and self.has_own_menu

    @property
    def parts_of_template(self) -> int:
        """How many of the outer site's name, stylesheets and menu it has."""
        return bool(self.shared_name) + self.shares_stylesheets + self.repeats_menu

    @cached_property
    def shares_brand(self) -> bool:
        """Whether the titles mention the outer site or its host, as "Acme Docs" does."""
        host = host_of(self.outer.prefix)
        names = [*self.outer.known_as, host.partition(".")[0], domain_of(host).partition(".")[0]]
        brands = [brand for brand in map(letters, names) if len(brand) > 2]
        return self.inner.mostly(lambda page: any(b in letters(page.heading) for b in brands))

    @cached_property
    def names_outer_directory(self) -> bool:
        """Whether a word of the outer directory's name recurs in this one's path or titles."""
        name = self.outer.prefix.partition("/")[2].rpartition("/")[2]
        own = letters(" ".join([*self.trail, *(page.heading for page in self.inner.pages)]))
        return any(word in own for word in re.findall(r"[^\W_]{3,}", name.casefold()))

    @cached_property
    def is_off_the_menu(self) -> bool:
        """Whether it has a name of its own, and the outer site has a menu that leaves it out."""
        if not self.own_name or len(self.inner) < 2:
            return False
        has_menu = any(len(menu) >= 2 for menu in self.outer.menus)
        top = f"{self.outer.prefix}/{self.trail[0]}" if self.trail else self.inner.prefix
        return has_menu and not self.outer.leads_into(top)

    @cached_property
    def edition_year(self) -> str | None:
        """The directory's year, if most titles join it to the same word, as in "Conf 2019"."""
        year = words.year_in(self.name)
        if year is None:
            return None
        beside_it = re.compile(rf"([^\W\d_]+) ?{year}|{year} ?([^\W\d_]+)")
        names = (" | ".join(page.names).casefold() for page in self.inner.pages)
        counts = Counter(found for name in names for found in set(beside_it.findall(name)))
        return year if 2 * max(counts.values(), default=0) > len(self.inner) else None

    @cached_property
    def shares_stylesheets(self) -> bool:
        return self.inner.mostly(self._shares_stylesheets)

    @cached_property
    def repeats_menu(self) -> bool:
        """The top of the menu must be there: sister projects share a list of one another."""
        for entries in self.outer.menus:
            if self.is_in_navigation:
                entries = [link for link in entries if not self.inner.holds(link)]
            if self._carries(entries[:TOP_OF_MENU], 0.6) or self._carries(entries, 0.8):
                return True
        return False

    @property
    def is_in_navigation(self) -> bool:
        return self.outer.leads_into(self.inner.prefix)

    @cached_property
    def linking_back(self) -> int:
        """How many of the sampled pages link to the outer site's home."""
        return self.inner.count(lambda page: any(map(self.is_outer_home, page.links)))

    @property
    def defers(self) -> bool:
        """Whether it has no name of its own, and every page links back."""
        return not self.own_name and self.linking_back == len(self.inner) > 1

    def is_outer_home(self, link: str) -> bool:
        return not self.inner.holds(link) and _is_top(link, self.outer)

    def is_inner_home(self, link: str) -> bool:
        return _is_top(link, self.inner) and not self.outer.is_front(link)

    def _is_outer_name(self, name: str) -> bool:
        """Older pages may say "Acme" where the front page says "Welcome to Acme"."""
        if name in self.outer.known_as:
            return True
        if len(self.inner) < 2 or letters(self.name) in letters(name):
            return False
        known = self.outer.known_as
        return any(full.startswith(f"{name} ") or full.endswith(f" {name}") for full in known)

    def _logo_leads(self, is_home: Callable[[str], bool]) -> bool:
        links = [page.logo_link for page in self.inner.pages if page.logo_link]
        return 2 * len(links) >= len(self.inner) and 2 * sum(map(is_home, links)) > len(links)

    def _carries(self, entries: Sequence[str], share: float) -> bool:
        wanted, enough = set(entries), max(2, share * len(entries))
        return self.inner.mostly(lambda page: len(wanted.intersection(page.links)) >= enough)

    def _shares_stylesheets(self, page: Fingerprint) -> bool:
        # Two sites may well take one font or library from the same third party.
        common = page.stylesheets & self.outer.stylesheets
        if any(domain_of(sheet) == domain_of(page.spot) for sheet in common):
            return True
        return not page.local_stylesheets and 2 * len(common) > len(page.stylesheets)


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _is_top(link: str, sample: Sample) -> bool:
    """Whether `link` is a section's front page, in any language or version."""
    if not is_within(link, sample.prefix):
        return False
    if "?" in sample.prefix:
        return True
    below = link[len(sample.prefix) :].split("/")[1:]
    return sample.is_front(link) or (
        bool(below) and all(words.is_language(name) or words.is_version(name) for name in below)
    )
