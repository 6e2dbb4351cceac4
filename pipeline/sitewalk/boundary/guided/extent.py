"""Where the site reaches, as far as the survey has got."""

from collections.abc import Callable

from sitewalk.boundary.guided.evidence import Evidence, Judgement
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.survey import Survey

_PINNED = Judgement(99, (Evidence(99, "holds the seed, which was given as the home page"),))


class Extent:
    """A site is a few roots, each less the sites nested in it."""

    def __init__(self, survey: Survey, on_change: Callable[[], None]) -> None:
        self.roots: dict[Section, Judgement | None] = {}
        """The seed's own root first, then each that was joined to it, with the grounds."""
        self._survey = survey
        self._on_change = on_change
        self._ways: set[Section] = set()

    def set_roots(self, roots: dict[Section, Judgement | None]) -> None:
        changed = roots.keys() != self.roots.keys()
        self.roots = roots
        if changed:
            self._on_change()

    def is_on_the_way(self, section: Section) -> bool:
        """Whether `section` lies above the seed, or above a neighbour that is being located."""
        return section in self._ways

    def pin(self, root: Section, front: Look | None, links: list[str]) -> None:
        for section in root.lineage():
            section.is_pinned = section.is_settled = True
            self._ways.add(section)
        root.judgement = _PINNED
        if front:
            root.set_front(front, links)

    def locate(self, section: Section) -> Section | None:
        """The root of the site that holds `section`, or None while the pages above are awaited."""
        path = section.lineage()
        if section not in self._ways:
            self._ways.update(path)
            for step in path:
                self._survey.seek_front(step)
        if all(self._survey.settle(step, is_on_the_way=True) for step in path):
            return next(step for step in reversed(path) if step.is_site)
        return None

    def trace(self, url: str, *, is_lead: bool = True) -> tuple[Section, bool]:
        """The root that `url` is in and True, or else the section that holds it back."""
        site = None
        for section in self._survey.sections.down_to(url):
            is_on_the_way = section in self._ways
            if site not in self.roots and not is_on_the_way:
                return section, False
            if not self._survey.settle(
                section, url if is_lead else "", is_on_the_way=is_on_the_way
            ):
                return section, False
            if section.is_site:
                site = section
                if site not in self.roots and not is_on_the_way:
                    return section, False
        return site or section, site in self.roots
