"""Companions are directories that one application fills. They get one verdict."""

from sitewalk.boundary.guided.places import domain_of
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.words import is_no_name

_KEPT_FOR_A_NAME = 3


class Companions:
    """Sections that do not carry their site's name, by the name that they do."""

    def __init__(self) -> None:
        self._named: dict[tuple[Section | None, str], list[Section]] = {}

    def add(self, section: Section) -> list[Section]:
        """Returns the earlier sections that turn out to be its companions."""
        earlier: list[Section] = []
        for name in section.sample.names:
            named = self._named.setdefault((section.parent, name), [])
            if section not in named and len(named) < _KEPT_FOR_A_NAME:
                earlier += [other for other in named if _follows(other, section)]
                named.append(section)
        return earlier

    def of(self, section: Section, around: Section) -> Section | None:
        for name in section.sample.names:
            if name not in around.sample.known_as:
                if section.parent and _carries_on(section, section.parent, name):
                    return section.parent
                for other in self._named.get((section.parent, name), ()):
                    if _follows(section, other):
                        return other
        return None


def _carries_on(section: Section, folder: Section, name: str) -> bool:
    """Whether `section` only has the name and design of the directory that holds it."""
    front = folder.front
    if front is None or folder.judgement is None or folder.is_site or is_no_name(name):
        return False
    has_its_name = name in map(str.casefold, front.names) and len(section.sample) > 1
    has_no_other = section.sample.names.keys() <= folder.sample.known_as
    return has_its_name and has_no_other and bool(front.stylesheets & section.sample.stylesheets)


def _follows(section: Section, leader: Section) -> bool:
    """Whether `section` has the stylesheets of `leader`, and a menu that leads mainly there."""
    if leader is section or leader.judgement is None or leader.follows:
        return False
    if not leader.sample.has_a_page_of_its_own:
        return False
    shared = section.sample.stylesheets & leader.sample.stylesheets
    if not any(domain_of(sheet) == domain_of(section.prefix) for sheet in shared):
        return False
    if section.front and not leader.front:
        return False
    return len(set(filter(leader.sample.holds, section.sample.likely_navigation))) >= 2
