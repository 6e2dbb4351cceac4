"""What a few pages of one section have in common."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.places import is_within
from sitewalk.web.design import MAX_MENU_LINKS

TOP_OF_MENU = 6
"""How many of a menu's first entries stand for it. A section's own entries come after them."""


class Sample:
    def __init__(
        self, prefix: str, front: Fingerprint | None, others: Sequence[Fingerprint]
    ) -> None:
        self.prefix = prefix
        self.front = front
        self.pages = list(others)
        if front:
            self.pages = [front, *(page for page in others if page.spot != front.spot)]

    def __len__(self) -> int:
        return len(self.pages)

    def holds(self, location: str) -> bool:
        return is_within(location, self.prefix)

    def is_front(self, location: str) -> bool:
        return location == self.prefix or (self.front is not None and location == self.front.spot)

    def count(self, test: Callable[[Fingerprint], object]) -> int:
        return sum(1 for page in self.pages if test(page))

    def mostly(self, test: Callable[[Fingerprint], object]) -> bool:
        return 2 * self.count(test) > len(self)

    @cached_property
    def names(self) -> dict[str, str]:
        """The title parts that most pages carry, as written, by their lower-case form."""
        written = {name.casefold(): name for page in self.pages for name in page.names}
        common = self._on_most(lambda page: (name.casefold() for name in page.names))
        return {name: written[name] for name in common}

    @cached_property
    def known_as(self) -> set[str]:
        """Every name that may be the site's: a front page's title often differs from the rest."""
        counts = Counter(name.casefold() for page in self.pages for name in page.names)
        repeated = {name for name, count in counts.items() if count > 1}
        return repeated | {name.casefold() for page in self.pages[:1] for name in page.names}

    @cached_property
    def stylesheets(self) -> frozenset[str]:
        return frozenset(sheet for page in self.pages for sheet in page.stylesheets)

    @cached_property
    def menu(self) -> list[str]:
        """The links that most pages mark up as navigation."""
        return self._on_most(lambda page: page.menu)

    @cached_property
    def repeated_links(self) -> list[str]:
        """The links on most pages, wherever they stand. One page alone repeats nothing."""
        return self._on_most(lambda page: page.links) if len(self) > 1 else []

    @property
    def has_a_page_of_its_own(self) -> bool:
        """False for a directory that only holds other directories."""
        depth = self.prefix.count("/")
        return bool(self.front or self.count(lambda page: depth in (page.anchored_at, page.depth)))

    @cached_property
    def inner_pages(self) -> list[Fingerprint]:
        return self.pages[1:] if self.front else self.pages

    def constant(self, links: Sequence[str]) -> list[str]:
        """Those of the repeated `links` that stay put from page to page, as "next" does not."""
        pages = self.inner_pages
        if len(pages) < 2:
            return list(links)
        counts = Counter(link for page in pages for link in page.links)
        # A menu may not link to the page that shows it.
        shown = {page.spot for page in pages if page.spot not in page.links}
        return [
            link
            for link in links
            if counts[link] >= 2 and 3 * counts[link] > 2 * (len(pages) - (link in shown))
        ]

    @cached_property
    def vocabulary(self) -> Counter[str]:
        return Counter(word for page in self.pages for word in page.text.casefold().split())

    @property
    def language(self) -> str:
        """The one that its first page declares."""
        return self.pages[0].language if self.pages else ""

    @property
    def likely_menu(self) -> Sequence[str]:
        return self.menu or self.repeated_links

    @cached_property
    def top_bar(self) -> list[str]:
        """The links that most pages start with."""
        return self._on_most(lambda page: page.links[:TOP_OF_MENU])

    @cached_property
    def linked(self) -> set[str]:
        return {link for page in self.pages for link in page.links}

    @cached_property
    def navigation(self) -> list[str]:
        front = self.front.menu if self.front else ()
        if self.front and len(front) >= MAX_MENU_LINKS:
            front += self.front.links  # The menu was cut short, so any link may be in it.
        return list(dict.fromkeys([*self.menu, *front, *self.repeated_links]))

    @property
    def likely_navigation(self) -> Sequence[str]:
        """With one page to go by, any of its links may be on all the others."""
        return self.pages[0].links if len(self) == 1 else self.navigation

    @cached_property
    def menus(self) -> list[list[str]]:
        """The navigation within the section, by each way of telling it."""
        menus = (self.front.menu if self.front else (), self.menu, self.repeated_links)
        return [list(menu) for menu in dict.fromkeys(tuple(filter(self.holds, m)) for m in menus)]

    def leads_into(self, prefix: str) -> bool:
        """Whether the navigation has a link to `prefix` or below it."""
        if "?" in prefix:
            return any(is_within(link, prefix) for link in self.navigation)
        return prefix in self._reached

    @cached_property
    def _reached(self) -> set[str]:
        paths = (link.partition("?")[0].split("/") for link in self.navigation)
        return {"/".join(path[: end + 1]) for path in paths for end in range(len(path))}

    def _on_most(self, items: Callable[[Fingerprint], Iterable[str]]) -> list[str]:
        if len(self) == 1:
            return list(dict.fromkeys(items(self.pages[0])))
        counts = Counter(item for page in self.pages for item in dict.fromkeys(items(page)))
        return [item for item, count in counts.items() if 2 * count > len(self)]
