"""The paper's five walks, each joining an order of visits to the clustering (its table I)."""

from collections import deque
from collections.abc import Callable, Iterable
from random import Random
from sys import intern

from sitewalk.boundary.paper import routes
from sitewalk.boundary.paper.clusters import TwoMeans
from sitewalk.boundary.paper.features import REPRESENTATIONS
from sitewalk.boundary.paper.neighbourhoods import Neighbourhoods
from sitewalk.boundary.walk import Boundary, Verdict, Walk
from sitewalk.options import CrawlOptions
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page

Watcher = Callable[[int, str, bool], None]
"""Hears of each visit: the step, the page, and whether it went to the site's cluster."""

# A random walk has converged after this many steps with no fetch and no change of cluster.
MIN_QUIET_STEPS = 5_000
QUIET_STEPS_PER_PAGE = 20


def start_paper_walk(seed: Page, options: CrawlOptions, watcher: Watcher | None = None) -> Walk:
    kind = _Sweep if options.walk in ("bf", "df") else _RandomWalk
    return kind(seed, options, watcher)


class _ClusteringWalk:
    def __init__(self, seed: Page, options: CrawlOptions, watcher: Watcher | None) -> None:
        self.steps = 0
        self._step_limit = options.step_limit
        self._watcher = watcher
        self._representation = REPRESENTATIONS[options.features]
        self._clusters = TwoMeans(seed.url, self._representation.vector(seed))
        self._pages = [seed.url]

    def suggest(self, urls: Iterable[str]) -> None:
        """The paper follows links alone."""

    def boundary(self) -> Boundary:
        return Boundary(self._clusters.seed, {url: self._verdict(url) for url in self._pages})

    def _learn(self, page: Page) -> None:
        self._pages.append(page.url)
        self._clusters.learn(page.url, self._representation.vector(page))

    def _visit(self, url: str) -> None:
        in_site = self._clusters.visit(url)
        if self._watcher:
            self._watcher(self.steps, url, in_site)

    def _verdict(self, url: str) -> Verdict:
        if url == self._clusters.seed:
            return Verdict(True, "In: the walk started here, and the seed never leaves.", 1.0)
        if url not in self._clusters.placements:
            reason = "Out: it was fetched to count its links, but the walk never moved to it."
            return Verdict(False, reason, 0.5)
        in_site, to_site, to_noise = self._clusters.placements[url]
        reason = (
            f"{'In' if in_site else 'Out'}: at its last visit, its {self._representation.name} lay "
            f"{to_site:.3f} from the site's centroid and {to_noise:.3f} from the noise centroid."
        )
        # Rounded, because near 0 a root magnifies the last digits of the running sums.
        near, far = sorted((round(to_site, 3), round(to_noise, 3)))
        return Verdict(in_site, reason, far / (near + far) if far else 0.5)


class _RandomWalk(_ClusteringWalk):
    """Steps over known pages until it needs a new one, so it has one URL out at most."""

    def __init__(self, seed: Page, options: CrawlOptions, watcher: Watcher | None) -> None:
        super().__init__(seed, options, watcher)
        graph = self._graph = Neighbourhoods(seed)
        rng = Random(options.random_seed)
        if options.walk == "sarw":
            self._route = routes.self_avoiding_route(graph, rng, self._clusters, options.sarw_reset)
        elif options.walk == "mhrw":
            self._route = routes.metropolis_route(graph, rng)
        else:
            self._route = routes.simple_route(graph, rng)
        self._wanted = self._walk_on()

    def next_url(self) -> str | None:
        url, self._wanted = self._wanted, None
        return url

    def observe(self, fetch: Fetch) -> None:
        self._graph.learn(fetch)
        if fetch.page:
            self._learn(fetch.page)
        self._wanted = self._walk_on()

    def _walk_on(self) -> str | None:
        patience = max(MIN_QUIET_STEPS, QUIET_STEPS_PER_PAGE * len(self._pages))
        quiet = 0
        while self.steps < self._step_limit and quiet < patience:
            move = next(self._route)
            if isinstance(move, routes.Request):
                return move.url
            changes = self._clusters.changes
            self.steps += 1
            self._visit(move.url)
            quiet = quiet + 1 if self._clusters.changes == changes else 0
        return None


class _Sweep(_ClusteringWalk):
    """Breadth first or depth first, each URL once. A step is an answer, page or not."""

    def __init__(self, seed: Page, options: CrawlOptions, watcher: Watcher | None) -> None:
        super().__init__(seed, options, watcher)
        self._is_depth_first = options.walk == "df"
        self._frontier: deque[str] = deque()
        self._taken = {seed.url}
        self._queue(seed.neighbours())

    def next_url(self) -> str | None:
        asked = len(self._taken) - 1
        # Depth first cannot choose before it has seen the last page's links.
        if asked >= self._step_limit or (self._is_depth_first and asked > self.steps):
            return None
        while self._frontier:
            if (url := self._frontier.popleft()) not in self._taken:
                self._taken.add(url)
                return url
        return None

    def observe(self, fetch: Fetch) -> None:
        self.steps += 1
        if fetch.page:
            self._learn(fetch.page)
            self._visit(fetch.page.url)
            self._queue(fetch.page.neighbours())
        elif fetch.target:
            self._queue([fetch.target])

    def _queue(self, urls: list[str]) -> None:
        fresh = [intern(url) for url in urls if url not in self._taken]
        if self._is_depth_first:
            self._frontier.extendleft(reversed(fresh))
        else:
            self._frontier.extend(fresh)
