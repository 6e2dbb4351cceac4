"""A site's home page, which must not depend on the seed."""

import re
from collections.abc import Callable, Iterable, Mapping

from sitewalk.boundary.guided.places import host_of, spot
from sitewalk.boundary.guided.sections import Section, Sections
from sitewalk.boundary.scope import Scope

_HOME_NAME = re.compile(r"(?:home|index|main|welcome|start|default|en)\b")


def choose_home(
    roots: Iterable[Section],
    sections: Sections,
    pages: Mapping[str, int],
    find_scope: Callable[[], Scope],
) -> str:
    """The front page of the plainest root, unless it leads nowhere or is another site's.

    `pages` has the number of links of each, and 0 for a stub.
    """
    root = min(roots, key=_plainness)
    if root.front and pages.get(root.front.url):
        below = list(sections.down_to(root.front.url))[root.depth + 1 :]
        if not any(section.is_site for section in below):
            return root.front.url
    name = root.name.lstrip("~@").lower()

    def unlikeliness(url: str) -> tuple[bool, bool, int, bool, int, str]:
        location = spot(url)
        stem = location.rpartition("/")[2].partition(".")[0].lower()
        is_named = bool(_HOME_NAME.match(stem)) or (len(stem) > 2 and name.startswith(stem))
        depth = location.count("/") + location.count("?")
        return not pages[url], not root.holds(url), depth, not is_named, -pages[url], location

    return min(filter(find_scope().contains, pages), key=unlikeliness)


def _plainness(root: Section) -> tuple[int, int, bool, int, str]:
    dots, lacks_front = host_of(root.prefix).count("."), root.depth > 0 and root.front is None
    return dots, root.depth, lacks_front, len(root.prefix), root.prefix
