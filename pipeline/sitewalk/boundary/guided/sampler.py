"""Samples directories until each is settled as a site of its own or as part of one."""

from collections.abc import Callable
from itertools import chain

from sitewalk.boundary.guided.companions import Companions
from sitewalk.boundary.guided.evidence import CARVE_ABOVE, Judgement
from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.judge import Judge, nesting_of
from sitewalk.boundary.guided.nesting import SHARED_HOST
from sitewalk.boundary.guided.probes import MAX_PROBES, Probes
from sitewalk.boundary.guided.requests import Requests
from sitewalk.boundary.guided.sections import Section, Sections
from sitewalk.boundary.guided.words import is_in_a_division, is_list_of_owners

SAMPLE_SIZE = 3
_CLOSE = 2.0
_ENTRIES_AT_ONCE = 6
_PACED_ENTRIES = 30


class Sampler:
    """Asks for a section's pages until the judge can say whether it is a site."""

    def __init__(
        self,
        seed: str,
        judge: Judge,
        requests: Requests,
        on_settled: Callable[[Section, bool], None],
    ) -> None:
        """`on_settled` is told of each judgement, and whether it reverses an earlier one."""
        self.sections = Sections(seed)
        self.waiting: dict[Section, list[str]] = {}
        """URLs that are held back, by the section that holds them back."""
        self._judge = judge
        self._probes = Probes(self.sections, requests)
        self._on_settled = on_settled
        self._companions = Companions()
        self._stale: set[Section] = set()
        self._disputed: dict[Section, dict[Section, None]] = {}

    def note(
        self, url: str, fingerprint: Fingerprint | None, links: list[str], target: str | None
    ) -> list[Section]:
        """Take an answer. Returns the sections that it gives something new to judge."""
        changed = []
        if fingerprint:
            path = list(self.sections.down_to(url))
            for section in path:
                # A host takes deeper pages only once they are known to be its own.
                # A directory never takes those of a site that a parameter may name.
                may_take = section is path[-1] or (section.parent and not path[-1].parameter)
                is_admitted = may_take and section.admit(fingerprint, links)
                if is_admitted or not section.has_pages:
                    section.has_pages = True
                    changed.append(section)
        changed += self._probes.deliver(url, fingerprint, links, target)
        self._stale.update(changed)
        return changed

    def reconsider(self, site: Section, only_in: Section | None = None) -> None:
        """Judge again what looked apart from a site, now that more of the site is known."""
        for section in list(self._disputed.get(site, ())):
            if only_in in (None, section.parent):
                self._stale.add(section)
                self.settle(section)

    def settle(self, section: Section, lead: str = "", *, is_on_the_way: bool = False) -> bool:
        """Judge a section whose parents are settled, or ask for the pages needed to do so.

        `lead` is a URL in it. One on the way to the seed is settled even if it has no pages.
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
        if section.is_settled and section.has_pages and not (section.sample or section.is_site):
            return True  # Its one page was plainly the site's, and is no longer kept.
        judgement = self._judge_nested(section, around)
        if section.has_pages:
            is_open = self._look_closer(section, around, judgement)
        else:
            is_open = not is_on_the_way and self._take_first_look(section, lead, judgement)
        section.is_settled = not is_open
        if section.is_settled:
            self._record(section, around, judgement)
        return section.is_settled

    def hold_back(self, url: str, section: Section) -> None:
        self.waiting.setdefault(section, []).append(url)

    def must_queue(self, section: Section) -> bool:
        """A list of owners is sampled a few entries at a time: those may settle all the rest."""
        parent = section.parent
        is_new = not (section.probes or section.has_pages or section.is_settled)
        return is_new and parent is not None and _is_paced(parent) and _is_full(parent)

    def has_room_again(self, parent: Section) -> bool:
        return (
            parent.is_settled and _is_list(parent) and not (_is_paced(parent) and _is_full(parent))
        )

    def best_guess(self, section: Section) -> Section:
        """The root above `section`, for a crawl that ends before the pages have settled it."""
        site, *path = section.lineage()
        for step in path:
            if not step.is_settled:
                step.judgement = self._judge_nested(step, site)
            site = step if step.is_site else site
        return site

    def seek_front(self, section: Section) -> bool:
        return self._probes.ask_for_front(section, self.waiting.get(section, ()))

    def top_up(self, section: Section, size: int = SAMPLE_SIZE) -> bool:
        """Ask for enough pages to fill the sample. Returns whether any are on their way."""
        urls = chain(section.leads, self.waiting.get(section, ()))
        return bool(self._probes.ask_for_pages(section, urls, size - len(section.sample)))

    def _judge_nested(self, section: Section, around: Section) -> Judgement:
        section.follows = self._companions.of(section, around)
        case = nesting_of(section, around, section.follows)
        section.is_personal = case.is_account or case.listed_in is not None
        return self._judge.nested(case)

    def _settle_host(self, host: Section) -> bool:
        if not host.is_settled and not self.seek_front(host) and not host.awaited:
            host.is_settled = True
            self._on_settled(host, False)
        return host.is_settled

    def _take_first_look(self, section: Section, lead: str, judgement: Judgement) -> bool:
        if judgement.score > _CLOSE + CARVE_ABOVE:
            return False
        urls = chain([lead] if lead else [], self.waiting.get(section, ()))
        self._probes.ask_for_pages(section, urls, 1 + section.probes)
        return section.awaited > 0 or section.probes < MAX_PROBES

    def _look_closer(self, section: Section, around: Section, judgement: Judgement) -> bool:
        needs_front = judgement.is_doubtful or judgement.looks_apart or not section.sample
        if needs_front and self.seek_front(section):
            return True
        if section.holds_seed and not judgement.is_explained and self.top_up(section):
            return True  # These pages are the site's either way.
        if judgement.score > _CLOSE + CARVE_ABOVE and _opens_on_a_version(section):
            return False
        if not judgement.is_doubtful:
            # One page is not enough to cut a directory off: it may be a landing page.
            is_one_more = section.is_personal and _has_sites_beside(section)
            return judgement.is_separate and not is_one_more and self.top_up(section, 2)
        if section.is_personal and self.top_up(section, 2):
            return True  # There may be many, and a second page is often enough to show a name.
        if self.top_up(section, SAMPLE_SIZE * (2 if judgement.is_thin else 1)):
            return True
        if abs(judgement.score - CARVE_ABOVE) > _CLOSE or not around.sample.stylesheets:
            return False
        # A close call should not depend on how much of the site around it the seed has shown.
        leads = (url for url in around.leads if not section.holds(url))
        urls = self._probes.ask_for_pages(around, leads, SAMPLE_SIZE - len(around.sample))
        for url in urls:
            self._probes.wait_for(section, url)
        return bool(urls)

    def _record(self, section: Section, around: Section, judgement: Judgement) -> None:
        was_site, parent = section.is_site, section.parent
        is_news = section.judgement is None and bool(section.sample)
        if parent and is_news:
            parent.children_that_are_sites += judgement.is_separate
            parent.children_that_are_parts += judgement.score < -_CLOSE
            if judgement.is_separate:
                parent.surest_child = max(parent.surest_child, judgement.confidence)
            if section.parameter:
                self.sections.parameters.record(section.prefix, judgement.is_separate)
        section.judgement, section.judged_within = judgement, around
        if judgement.is_separate or judgement.looks_apart:
            self._disputed.setdefault(around, {})[section] = None
        elif len(section.sample) == 1 and not section.leads and not section.is_personal:
            section.forget_front()  # Many sites have a directory for every page.
        is_unlike = around.sample.known_as.isdisjoint(section.sample.names)
        companions = self._companions.add(section) if is_unlike or judgement.looks_apart else []
        self._on_settled(section, was_site != section.is_site)
        for companion in companions:
            self._stale.add(companion)
            self.settle(companion)
        if is_news and section.is_site and parent and parent.children_that_are_sites == SHARED_HOST:
            self.reconsider(around, only_in=parent)


def _has_sites_beside(section: Section) -> bool:
    return section.parent is not None and section.parent.children_that_are_sites > 0


def _opens_on_a_version(section: Section) -> bool:
    """Such a front page comes from a generator, and stands for all the pages behind it."""
    front = section.front
    return front is not None and is_in_a_division(front.spot, section.prefix)


def _is_list(section: Section) -> bool:
    return is_list_of_owners(section.name)


def _is_paced(section: Section) -> bool:
    is_undecided = not section.children_that_are_parts and section.children_probed < _PACED_ENTRIES
    return is_undecided and _is_list(section)


def _is_full(section: Section) -> bool:
    return section.children_awaited >= _ENTRIES_AT_ONCE
