"""Samples directories until each is settled as a site of its own or as part of one."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.judge import Judge, is_doubtful
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.places import spot
from sitewalk.boundary.guided.requests import Requests
from sitewalk.boundary.guided.sections import SAMPLE_SIZE, Section, Sections

_MAX_PROBES = 10


class Survey:
    def __init__(
        self, judge: Judge, requests: Requests, on_settled: Callable[[Section, bool], None]
    ) -> None:
        self.sections = Sections()
        self.waiting: dict[Section, list[str]] = {}
        """URLs that are held back, by the section that holds them back."""
        self._judge = judge
        self._requests = requests
        self._on_settled = on_settled
        self._stale: set[Section] = set()
        self._awaiting: dict[str, list[tuple[Section, bool]]] = {}
        self._nested: dict[Section, dict[Section, None]] = {}
        self._forwards: dict[str, str] = {}

    def note(
        self, url: str, look: Look | None, links: list[str], target: str | None
    ) -> list[Section]:
        """Take an answer. Returns the sections that it gives something new to judge."""
        path = list(self.sections.down_to(url))
        changed = self._sample(path, look, links) if look else []
        askers = self._awaiting.pop(url, [])
        for section, _ in askers:
            section.awaited -= 1
        if target:
            self._forwards[url] = target
        if spot(url) == path[-1].prefix and (target or look):
            askers.append((path[-1], True))
        for section, as_front in askers:
            section.front_was_sought |= as_front
            if target:
                self._follow(section, target, as_front)
            elif look and as_front and section.front is None:
                section.set_front(look, links)
            elif look and section.parent is None and not look.anchored_at:
                section.admit(look, links)
            changed.append(section)
        self._stale.update(changed)
        return changed

    def enrol(self, site: Section, look: Look) -> None:
        """Learn more of a site from one of its pages, and doubt what was cut from it before."""
        if site.admit(look, [], is_member=True):
            for section in list(self._nested.get(site, ())):
                self._stale.add(section)
                self.settle(section)

    def settle(self, section: Section, lead: str = "", *, is_on_the_way: bool = False) -> bool:
        """Judge a section whose parents are settled, or ask for the pages needed to do so.

        A section on the way to the seed must be settled even if it has no pages.
        """
        if section.is_pinned:
            return True
        if section.parent is None:
            return self._settle_host(section)
        around = section.site_around()
        if section.is_settled and section not in self._stale and section.judged_within is around:
            return True
        if section.awaited:
            return section.is_settled
        self._stale.discard(section)
        if lead and not section.has_pages:
            section.leads = (lead,)
        judgement = self._judge.nested(section, around)
        if self._probe(section, judgement):
            section.is_settled = False
            return False
        if not (
            section.has_pages
            or is_on_the_way
            or judgement.is_separate
            or section.probes >= _MAX_PROBES
        ):
            return False
        self._record(section, around, judgement)
        return True

    def best_guess(self, section: Section) -> Section:
        """The root above `section`, for a crawl that ends before the pages have settled it."""
        site, *path = section.lineage()
        for step in path:
            if not step.is_settled:
                step.judgement = self._judge.nested(step, site)
            site = step if step.is_site else site
        return site

    def seek_front(self, section: Section) -> bool:
        if section.front or section.front_was_sought:
            return False
        section.front_was_sought = True
        linked = (url for url in self.waiting.get(section, ()) if spot(url) == section.prefix)
        return self._ask(section, next(linked, section.front_url), as_front=True)

    def top_up(self, section: Section, size: int = SAMPLE_SIZE) -> bool:
        """Ask for enough pages to fill the sample. Returns whether any are on their way."""
        return self._ask_some(section, size - len(section.sample))

    def _settle_host(self, host: Section) -> bool:
        if not host.is_settled and not self.seek_front(host) and not host.awaited:
            host.is_settled = True
            self._on_settled(host, False)
        return host.is_settled

    def _sample(self, path: list[Section], look: Look, links: list[str]) -> list[Section]:
        changed = []
        for depth, section in enumerate(path):
            is_first, section.has_pages = not section.has_pages, True
            # A host takes deeper pages only once they are known to be its own.
            fits = depth >= look.anchored_at if depth else len(path) == 1
            is_front = look.spot == section.prefix
            if (fits and not is_front and section.admit(look, links)) or is_first:
                changed.append(section)
        return changed

    def _probe(self, section: Section, judgement: Judgement) -> bool:
        if not section.has_pages:
            is_plain_from_url = judgement.is_separate and not is_doubtful(judgement)
            return not is_plain_from_url and self._ask_some(section, 1 + section.probes)
        if section.is_account and judgement.score > 10:
            return False
        lacks_front = section.front is None and (
            judgement.weight_for_separate >= 2 or not section.sample
        )
        if (lacks_front or is_doubtful(judgement)) and self.seek_front(section):
            return True
        size = 2 * SAMPLE_SIZE if judgement.is_thin else SAMPLE_SIZE
        return is_doubtful(judgement) and self.top_up(section, size)

    def _ask_some(self, section: Section, count: int) -> bool:
        count = max(0, min(count, _MAX_PROBES - section.probes))
        known = {page.spot for page in section.sample.pages}
        urls: Iterable[str] = chain(section.leads, self.waiting.get(section, ()))
        fresh = (url for url in urls if spot(url) not in known and self._requests.will_answer(url))
        chosen = dict.fromkeys(islice(fresh, count))
        for url in chosen:
            self._ask(section, url, as_front=False)
        return bool(chosen)

    def _ask(self, section: Section, url: str, *, as_front: bool) -> bool:
        if not self._requests.will_answer(url):
            return False
        self._requests.ask(url)
        self._awaiting.setdefault(url, []).append((section, as_front))
        section.awaited += 1
        section.probes += 1
        return True

    def _follow(self, section: Section, target: str, as_front: bool) -> None:
        """A front page that forwards to a page of the same section stands for that page."""
        for _ in range(_MAX_PROBES):
            target = self._forwards.get(target, target)
        if not section.holds(target) or section.probes > 2 * _MAX_PROBES:
            return
        if not self._ask(section, target, as_front=as_front) and as_front and not section.front:
            pages = (p for s in self.sections.down_to(target) for p in s.sample.pages)
            if look := next((page for page in pages if page.spot == spot(target)), None):
                section.set_front(look, [])

    def _record(self, section: Section, around: Section, judgement: Judgement) -> None:
        was_site, parent = section.is_site, section.parent
        if parent and section.judgement is None and section.sample:
            parent.separate_children += judgement.is_separate
            parent.other_children += not judgement.is_separate and bool(section.leads)
        section.judgement, section.judged_within, section.is_settled = judgement, around, True
        if judgement.is_separate:
            self._nested.setdefault(around, {})[section] = None
        elif section.front and not section.others and not section.leads:
            section.forget_pages()  # Many sites have a directory for every page.
        self._on_settled(section, was_site != section.is_site)
