"""The fetches that are made for a section's sake: its front page, and a few more of its pages."""

from collections.abc import Iterable
from itertools import islice

from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.places import spot
from sitewalk.boundary.guided.requests import Requests
from sitewalk.boundary.guided.sections import Section, Sections

MAX_PROBES = 12
_MAX_FORWARDS = 10


class Probes:
    """Each method that asks returns whether an answer is now on its way."""

    def __init__(self, sections: Sections, requests: Requests) -> None:
        self._sections = sections
        self._requests = requests
        self._askers: dict[str, list[tuple[Section, bool]]] = {}
        self._forwards: dict[str, str] = {}

    def ask_for_front(self, section: Section, linked: Iterable[str] = ()) -> bool:
        """The one URL that is ever guessed, and only if none of `linked` spells it."""
        if section.front or section.front_was_sought:
            return False
        url = next((url for url in linked if spot(url) == section.prefix), section.front_link)
        if url is None and not section.is_directory:
            return False  # `/topic?id=1` is no reason to ask for `/topic/`.
        section.front_was_sought = True
        return self._ask(section, url or section.front_url, as_front=True)

    def ask_for_pages(self, section: Section, urls: Iterable[str], count: int) -> list[str]:
        count = max(0, min(count, MAX_PROBES - section.probes))
        chosen = list(dict.fromkeys(islice(filter(self._requests.will_answer, urls), count)))
        return [url for url in chosen if self._ask(section, url, as_front=False)]

    def wait_for(self, section: Section, url: str) -> None:
        """Keep `section` open until a URL that another has asked for is answered."""
        self._askers[url].append((section, False))
        section.expect(1)

    def deliver(
        self, url: str, fingerprint: Fingerprint | None, links: list[str], target: str | None
    ) -> list[Section]:
        """Hand an answer to the sections that it concerns, and return them."""
        askers = self._askers.pop(url, [])
        for section, _ in askers:
            section.expect(-1)
        if target:
            self._forwards[url] = target
        deepest = self._sections.holding(url)
        if spot(url) == deepest.prefix and (target or fingerprint):
            deepest.front_was_sought = True
            askers.append((deepest, True))
        for section, as_front in askers:
            if target:
                self._follow(section, target, as_front)
            elif fingerprint and as_front and section.front is None:
                section.set_front(fingerprint, links)
            elif fingerprint and section.parent is None:
                section.admit(fingerprint, links)
        return [section for section, _ in askers]

    def _ask(self, section: Section, url: str, *, as_front: bool) -> bool:
        if not self._requests.will_answer(url):
            return False
        self._requests.ask(url)
        self._askers.setdefault(url, []).append((section, as_front))
        section.expect(1)
        if section.parent and not section.probes:
            section.parent.children_probed += 1
        section.probes += 1
        return True

    def _follow(self, section: Section, target: str, as_front: bool) -> None:
        """A front page that forwards to a page of the same section stands for that page."""
        for _ in range(_MAX_FORWARDS):
            target = self._forwards.get(target, target)
        if not section.holds(target) or section.probes > MAX_PROBES + _MAX_FORWARDS:
            return
        if self._ask(section, target, as_front=as_front) or not as_front or section.front:
            return
        for step in self._sections.down_to(target):
            for page in filter(None, (step.front, *step.designs.all_kept())):
                if page.spot == spot(target):
                    section.set_front(page, list(step.leads))
