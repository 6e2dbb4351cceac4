"""Where the site reaches, as far as the sampler has got."""

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.fingerprint import fingerprint_of
from sitewalk.boundary.guided.places import spot
from sitewalk.boundary.guided.sampler import Sampler
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.words import is_list_of_owners
from sitewalk.web.page import Page
from sitewalk.web.urls import path_of

Roots = dict[Section, Judgement | None]
"""The seed's own root first, then each that was joined to it, with the grounds."""

_PINNED = Judgement(99, ((99, "holds the seed, which was given as the home page"),))


class SiteScope:
    """A site is a few roots, each less the sites nested in it."""

    def __init__(self, sampler: Sampler) -> None:
        self.roots: Roots = {}
        self._sampler = sampler
        self._ways: set[Section] = set()

    def is_on_the_way(self, section: Section) -> bool:
        """Whether `section` lies above the seed, or above a neighbour that is being located."""
        return section in self._ways

    def pin(self, home: Page) -> Section:
        """Make the directory of `home` a site, whatever lies above it."""
        root, links = self._sampler.sections.holding(home.url), home.neighbours()
        name = path_of(home.url).rpartition("/")[2]
        # `/lab` is a directory if it has pages below it, and else a page of the one above.
        may_be_page = root.prefix.endswith(f"/{name}") and not name.startswith(("~", "@"))
        has_pages_below = any(spot(url).startswith(f"{root.prefix}/") for url in links)
        is_entry = root.parent and is_list_of_owners(root.parent.name)
        if root.parent and may_be_page and not (has_pages_below or is_entry):
            root = root.parent
        for section in root.lineage():
            section.is_pinned = section.is_settled = section.front_was_sought = True
            self._ways.add(section)
        root.judgement = _PINNED
        if front := fingerprint_of(home, links):
            root.set_front(front, links)
        return root

    def locate(self, section: Section) -> Section | None:
        """The root of the site that holds `section`, or None while the pages above are awaited."""
        path = section.lineage()
        if section not in self._ways:
            self._ways.update(path)
            for step in path:
                self._sampler.seek_front(step)
        if all(self._sampler.settle(step, is_on_the_way=True) for step in path):
            return next(step for step in reversed(path) if step.is_site)
        return None

    def trace(self, url: str, *, is_lead: bool = False) -> tuple[Section, bool]:
        """The root that `url` is in and True, or else the section that holds it back.

        A lead may be fetched as the first page of a section that has shown none.
        """
        site = None
        for section in self._sampler.sections.down_to(url):
            is_on_the_way = section in self._ways
            if site not in self.roots and not is_on_the_way:
                return section, False
            if is_lead and section.parent and self._sampler.must_queue(section):
                return section.parent, False
            lead = url if is_lead else ""
            if not self._sampler.settle(section, lead, is_on_the_way=is_on_the_way):
                return section, False
            if section.is_site:
                site = section
                if site not in self.roots and not is_on_the_way:
                    return section, False
        return site or section, site in self.roots
