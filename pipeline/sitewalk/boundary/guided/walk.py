"""The walk itself: it fetches what lies in the site, and holds back what is in doubt."""

from collections import deque
from collections.abc import Collection, Iterable

from sitewalk.boundary.guided import conclusion
from sitewalk.boundary.guided.extent import Extent
from sitewalk.boundary.guided.frontier import NearestFrontier, SpreadFrontier
from sitewalk.boundary.guided.judge import Judge
from sitewalk.boundary.guided.look import Look, look_of
from sitewalk.boundary.guided.neighbours import Neighbours
from sitewalk.boundary.guided.places import host_of, spot
from sitewalk.boundary.guided.requests import Requests
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.survey import Survey
from sitewalk.boundary.scope import Scope
from sitewalk.boundary.walk import Boundary, Corrections
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page
from sitewalk.web.urls import path_of, try_normalize

_Sampled = tuple[Look, list[str]]


class GuidedWalk:
    """`muted` names signals to switch off, to measure what each is worth."""

    def __init__(
        self,
        seed: Page,
        *,
        seed_is_home: bool,
        corrections: Corrections,
        muted: Collection[str] = (),
    ) -> None:
        self.steps = 0
        self._seed = seed.url
        self._is_pinned = seed_is_home
        self._corrections = {spot(home): rules for home, rules in corrections.items() if rules}
        self._corrected_homes: list[str] = []
        self._home_in_force: str | None = None
        judge = Judge(muted)
        self._requests = Requests(seed.url)
        self._survey = Survey(judge, self._requests, self._on_settled)
        self._extent = Extent(self._survey, self._release_all)
        self._neighbours = Neighbours(self._survey, self._extent, judge, self._requests)
        self._frontier = NearestFrontier() if seed_is_home else SpreadFrontier()
        self._seen = {seed.url}
        self._pages: dict[str, int] = {}
        """Each page observed, with its number of links to its own host."""
        self._held: dict[Section, list[_Sampled]] = {}
        self._unplaced: deque[_Sampled] = deque()
        self._roots_may_change = True

        *_, self._start = self._survey.sections.down_to(seed.url)
        if seed_is_home:
            self._pin(seed)
        self._take(seed.url, seed, None)

    def next_url(self) -> str | None:
        while not (probe := self._requests.next_url()):
            # Which corrections hold depends on the home, which may be on a host yet to be joined.
            if self._corrections and self._neighbours.is_busy and not self._home_in_force:
                return None
            if (url := self._frontier.pop()) is None:
                return None
            self._consider(url)
            self._catch_up()
        return probe

    def observe(self, fetch: Fetch) -> None:
        self.steps += 1
        self._take(fetch.url, fetch.page, fetch.target)

    def suggest(self, urls: Iterable[str]) -> None:
        for url in urls:
            if url not in self._seen:
                self._seen.add(url)
                self._frontier.push(url)

    def boundary(self) -> Boundary:
        roots = self._extent.roots or {self._survey.best_guess(self._start): None}
        rules = conclusion.write_rules(roots, self._survey, self._neighbours)
        scope = Scope(rules)
        verdicts = {url: conclusion.judge_page(url, scope, self._survey) for url in self._pages}
        return Boundary(self._home(roots, scope), verdicts, rules)

    def _pin(self, seed: Page) -> None:
        root, links = self._start, seed.neighbours()
        name = path_of(seed.url).rpartition("/")[2]
        # `/lab` is a directory if it has pages below it, and else a page of the one above.
        is_page = root.prefix.endswith(f"/{name}") and not name.startswith(("~", "@"))
        if root.parent and is_page and not any(f"{root.prefix}/" in spot(url) for url in links):
            root = self._start = root.parent
        self._extent.pin(root, look_of(seed), links)

    def _take(self, url: str, page: Page | None, target: str | None) -> None:
        self._requests.answered.add(url)
        look, links = (look_of(page), page.neighbours()) if page else (None, [])
        if page:
            target, host = page.forwards_to, host_of(spot(url))
            self._pages[url] = sum(host_of(spot(link)) == host for link in links) if look else 0
            if spot(url) in self._corrections:
                self._corrected_homes.append(url)
                self._roots_may_change = True
        for section in self._survey.note(url, look, links, target):
            self._roots_may_change |= self._extent.is_on_the_way(section)
            self._extent.trace(section.front_url, is_lead=False)
        if self._neighbours.note(url, look, target):
            self._roots_may_change = True
            if host_of(spot(url)) in self._neighbours.aliases:
                self._release_all()
        if look:
            self._unplaced.append((look, links))
        else:
            self.suggest([*links, target] if target else links)
        self._catch_up()

    def _consider(self, url: str) -> None:
        if not self._requests.may_ask(url):
            return
        if (
            self._requests.corrections.contains(url)
            or host_of(spot(url)) in self._neighbours.aliases
        ):
            self._requests.ask(url)
            return
        section, is_inside = self._extent.trace(url)
        if is_inside:
            self._requests.ask(url)
        elif self._requests.may_ask(url):
            self._survey.waiting.setdefault(section, []).append(url)

    def _catch_up(self) -> None:
        while self._roots_may_change or self._unplaced:
            if self._unplaced:
                self._place(*self._unplaced.popleft())
                continue
            self._roots_may_change = False
            if root := self._extent.locate(self._start):
                self._extent.set_roots(
                    {root: None} if self._is_pinned else self._neighbours.join(root)
                )
                self._apply_corrections()

    def _place(self, look: Look, links: list[str]) -> None:
        """Follow the links of a page in the site. Keep any other until its section is let in."""
        section, is_inside = self._extent.trace(look.url)
        if is_inside:
            self._survey.enrol(section, look)
            if any(page.url == look.url for page in section.sample.pages):
                self._neighbours.remember(links)
                self._roots_may_change = True
        if is_inside or self._requests.corrections.contains(look.url):
            self.suggest(links)
        else:
            self._held.setdefault(section, []).append((look, links))

    def _on_settled(self, section: Section, has_flipped: bool) -> None:
        self._roots_may_change |= self._extent.is_on_the_way(section)
        if has_flipped and not section.is_site:
            self._release_all()
        elif not section.is_site or self._extent.is_on_the_way(section):
            self._release(section)

    def _release(self, section: Section) -> None:
        self._unplaced.extend(self._held.pop(section, ()))
        for url in self._survey.waiting.pop(section, ()):
            self._frontier.push(url)

    def _release_all(self) -> None:
        for section in [*self._held, *self._survey.waiting]:
            self._release(section)

    def _home(self, roots: conclusion.Roots, scope: Scope | None = None) -> str:
        if self._is_pinned:
            return self._seed
        root = conclusion.main_root(roots)
        if front := conclusion.front_page(root, self._pages):
            return front
        scope = scope or Scope(conclusion.write_rules(roots, self._survey, self._neighbours))
        members = {url: links for url, links in self._pages.items() if scope.contains(url)}
        return conclusion.likeliest_home(root, members)

    def _apply_corrections(self) -> None:
        if not self._corrected_homes:
            return
        home = self._home(self._extent.roots)
        rules = self._corrections.get(spot(home), ())
        if (home if rules else None) == self._home_in_force:
            return
        self._home_in_force = home if rules else None
        self._requests.corrections = Scope(rules)
        scheme, _, host, _ = home.split("/", 3)
        www = "www." if host.startswith("www.") else ""
        for rule in rules:
            is_home_host = host_of(rule.prefix) == host_of(spot(home))
            url = try_normalize(f"{scheme}//{www * is_home_host}{rule.prefix}")
            self.suggest([url] if url and rule.include else [])
        self._release_all()
