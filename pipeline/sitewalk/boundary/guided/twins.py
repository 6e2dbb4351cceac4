"""Finds the directories that one application fills, so that they get one verdict."""

from sitewalk.boundary.guided.places import domain_of
from sitewalk.boundary.guided.sections import Section

_KEPT_FOR_A_NAME = 3
_BORROWED = ("twin_of_a_site", "twin_of_a_part", "no_front_page")


class Twins:
    """Sections that looked apart from their parent, by the name that they carry."""

    def __init__(self) -> None:
        self._named: dict[tuple[Section | None, str], list[Section]] = {}

    def add(self, section: Section) -> list[Section]:
        """Returns the earlier sections that turn out to be its twins."""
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
                for other in self._named.get((section.parent, name), ()):
                    if _follows(section, other):
                        return other
        return None


def _follows(section: Section, leader: Section) -> bool:
    """Whether `section` has the stylesheets of `leader`, and a menu that leads mainly there."""
    if leader is section or leader.judgement is None or leader.judgement.settled_by in _BORROWED:
        return False
    shared = section.sample.stylesheets & leader.sample.stylesheets
    if not any(domain_of(sheet) == domain_of(section.prefix) for sheet in shared):
        return False
    if section.front and not leader.front:
        return False
    return len(set(filter(leader.sample.holds, section.sample.likely_navigation))) >= 2
