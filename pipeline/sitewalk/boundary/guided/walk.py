"""The walk itself: it fetches what lies in the site, and holds back what is in doubt."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from sitewalk.boundary.guided.corrections import CorrectionsInForce
from sitewalk.boundary.guided.doubts import find_doubts
from sitewalk.boundary.guided.fingerprint import (
    Fingerprint,
    fingerprint_of,
    language_fronts,
    links_on_its_host,
)
from sitewalk.boundary.guided.frontier import Frontier, plain_frontier
from sitewalk.boundary.guided.home import choose_home
from sitewalk.boundary.guided.judge import Judge
from sitewalk.boundary.guided.neighbours import Neighbours
from sitewalk.boundary.guided.requests import Requests
from sitewalk.boundary.guided.rules import narrow, shorten, spell_out, verdict_for, write_rules
from sitewalk.boundary.guided.sampler import Sampler
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.site_scope import Roots, SiteScope
from sitewalk.boundary.scope import Scope
from sitewalk.boundary.walk import Boundary, Corrections
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page
from sitewalk.web.urls import without_index

_FIRST_PACE = 8
_PageAndLinks = tuple[Fingerprint, list[str]]


class GuidedWalk:
    """A `judge` with other weights serves to fit and to measure them."""

    def __init__(
        self,
        seed: Page,
        *,
        seed_is_home: bool,
        corrections: Corrections,
        judge: Judge | None = None,
        frontier: Frontier | None = None,
    ) -> None:
        self.steps = 0
        self._pinned_home = seed.url if seed_is_home else None
        judge = judge or Judge()
        self._unread = judge.unread_confidence
        self._corrections = CorrectionsInForce(corrections, seed.url)
        self._requests = Requests(seed.url, self._corrections.excludes)
        self._sampler = Sampler(seed.url, judge, self._requests, self._on_settled)
        self._site_scope = SiteScope(self._sampler)
        self._neighbours = Neighbours(self._sampler, self._site_scope, judge, self._requests)
        self._frontier = frontier or plain_frontier(seed_is_home)
        self._seen = {seed.url}
        self._pages: dict[str, int] = {}
        """Each page observed, with its number of links to its own host."""
        self._held: dict[Section, list[_PageAndLinks]] = {}
        self._unplaced: deque[_PageAndLinks] = deque()
        self._roots_may_change = True

        self._pinned = self._site_scope.pin(seed) if seed_is_home else None
        self._take(seed.url, seed, None)

    def next_url(self) -> str | None:
        while not (url := self._requests.next_url()):
            if self._requests.out >= self._pace():
                return None
            if (url := self._frontier.pop()) is None:
                return None
            self._consider(url)
            self._catch_up()
        return url

    def observe(self, fetch: Fetch) -> None:
        self.steps += 1
        self._take(fetch.url, fetch.page, fetch.target)

    def suggest(self, urls: Iterable[str]) -> None:
        self._offer(urls)

    def boundary(self) -> Boundary:
        roots = self._site_scope.roots or {self._sampler.best_guess(self._start()): None}
        sections = self._sampler.sections
        judged = write_rules(roots, self._sampler, self._neighbours, self._unread)
        rules = spell_out(judged, sections, self._met())
        rules = shorten(rules, sections, filter(Scope(rules).contains, self._pages))
        home = self._home(roots)
        rules = narrow(rules, home, sections, chain(self._pages, self._unanswered()))
        scope = Scope(rules)
        sampled = {section: rule for section, rule in judged.items() if section.has_pages}
        return Boundary(
            home,
            {url: verdict_for(url, scope, sections, self._unread) for url in self._pages},
            sorted(rules, key=lambda rule: rule.prefix),
            find_doubts(sampled, scope, sections, home, self._met()),
            frozenset(self._pages.keys() - self._seen - {home}),
        )

    def _start(self) -> Section:
        return self._pinned or self._sampler.sections.down_to_seed()[-1]

    def _unanswered(self) -> Iterator[str]:
        return (url for url in self._seen if url not in self._requests.answered)

    def _met(self) -> Iterator[str]:
        """Each URL that gave a page or may give one, on either side of the boundary."""
        outside = (url for held in self._held.values() for _, links in held for url in links)
        unseen = (url for url in outside if url not in self._requests.answered)
        return chain(self._pages, self._unanswered(), unseen)

    def _pace(self) -> int:
        """How many URLs may be out. The first section to answer must not use up a page limit."""
        if self._neighbours.is_busy and self._corrections.are_pending:
            return 1  # Which corrections hold depends on the home, which may be on another host.
        return _FIRST_PACE + self.steps // 4

    def _take(self, url: str, page: Page | None, target: str | None) -> None:
        self._requests.answered.add(url)
        fingerprint, links = None, page.neighbours() if page else []
        if page:
            fingerprint, target = fingerprint_of(page, links), page.forwards_to
            links = links or language_fronts(page)
            self._pages[url] = links_on_its_host(page) if fingerprint else 0
            self._roots_may_change |= self._corrections.note(url)
        if fingerprint and self._sampler.sections.parameters.learn(fingerprint):
            self._roots_may_change = True
            if self._pinned:  # No parameter may cut the given home page out of its site.
                self._sampler.sections.down_to_seed()[-1].is_pinned = True
        for section in dict.fromkeys(self._sampler.note(url, fingerprint, links, target)):
            self._roots_may_change |= self._site_scope.is_on_the_way(section)
            self._site_scope.trace(section.front_url)
            if section.parent and self._sampler.has_room_again(section.parent):
                self._release(section.parent)
        if self._neighbours.note(url, fingerprint, target):
            self._roots_may_change = True
            if self._neighbours.is_alias(url):
                self._release_all()
        if fingerprint:
            self._unplaced.append((fingerprint, links))
        else:
            self._offer([*links, target] if target else links)
        self._catch_up()

    def _offer(self, urls: Iterable[str]) -> None:
        for url in urls:
            if url not in self._seen:
                self._seen.add(url)
                self._frontier.push(url)

    def _consider(self, url: str) -> None:
        if url in self._requests.answered:
            return
        if self._corrections.includes(url) or self._neighbours.is_alias(url):
            self._requests.ask(url)
        elif self._corrections.excludes(url):
            self._sampler.hold_back(url, self._sampler.sections.holding(url))
        else:
            section, is_inside = self._site_scope.trace(url, is_lead=True)
            if is_inside or self._corrections.includes(url, section.prefix):
                self._requests.ask(url)
            elif self._requests.may_ask(url):
                self._sampler.hold_back(url, section)
                self._roots_may_change |= self._neighbours.cite(url, section)

    def _catch_up(self) -> None:
        while self._unplaced or self._roots_may_change:
            if self._unplaced:
                self._place(*self._unplaced.popleft())
            else:
                self._roots_may_change = False
                self._find_roots()

    def _place(self, fingerprint: Fingerprint, links: list[str]) -> None:
        """Follow the links of a page in the site. Keep any other until its section is let in."""
        section, is_inside = self._site_scope.trace(fingerprint.url)
        if is_inside:
            if section.parent is None and (fingerprint.depth or "?" in fingerprint.spot):
                section.admit(fingerprint, links)
            if any(page.url == fingerprint.url for page in section.sample.pages):
                self._neighbours.remember(links)
                self._sampler.reconsider(section)
                self._roots_may_change = True
        if is_inside or self._corrections.includes(fingerprint.url, section.prefix):
            self._offer(links)
        else:
            self._held.setdefault(section, []).append((fingerprint, links))

    def _find_roots(self) -> None:
        first = self._site_scope.locate(self._start())
        if first is None:
            return
        roots: Roots = {first: None} if self._pinned_home else self._neighbours.join(first)
        has_moved, self._site_scope.roots = roots.keys() != self._site_scope.roots.keys(), roots
        if not self._pinned_home:
            # A site is stored under its home, so `/index.html` must not stand in for `/`.
            self._offer(without_index(root.front.url) for root in roots if root.front)
        included = self._corrections.update(lambda: self._home(roots))
        self._offer(included or ())
        if has_moved or included is not None:
            self._release_all()

    def _home(self, roots: Roots) -> str:
        def find_scope() -> Scope:
            rules = write_rules(roots, self._sampler, self._neighbours, self._unread)
            return Scope(spell_out(rules, self._sampler.sections, self._pages))

        return self._pinned_home or choose_home(
            roots, self._sampler.sections, self._pages, find_scope
        )

    def _on_settled(self, section: Section, is_reversed: bool) -> None:
        is_on_the_way = self._site_scope.is_on_the_way(section)
        self._roots_may_change |= is_on_the_way
        if is_reversed and not section.is_site:
            self._release_all()
        elif is_on_the_way or not section.is_site:
            self._release(section)

    def _release(self, section: Section) -> None:
        self._unplaced.extend(self._held.pop(section, ()))
        for url in self._sampler.waiting.pop(section, ()):
            self._frontier.push(url)

    def _release_all(self) -> None:
        for section in [*self._held, *self._sampler.waiting]:
            self._release(section)
