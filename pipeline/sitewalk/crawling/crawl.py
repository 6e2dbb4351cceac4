"""One crawl, with no I/O: it names the URLs it wants, and takes their answers in any order."""

import gc
from collections import deque
from collections.abc import Callable, Generator
from itertools import filterfalse, islice

from sitewalk.boundary.scope import Scope
from sitewalk.boundary.walk import Corrections, Walk
from sitewalk.boundary.walks import start_walk
from sitewalk.crawling.finding import Finding
from sitewalk.crawling.ledger import Ledger
from sitewalk.crawling.sampling import SamplingFrontier, with_skipped
from sitewalk.crawling.sitemaps import read_sitemaps
from sitewalk.options import CrawlOptions
from sitewalk.store.model import Stopped
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS
from sitewalk.web.page import Page
from sitewalk.web.urls import looks_like_file, origin, place, spellings, twins

# Fixed, and not tied to the connections in use: a walk's choices depend on how far ahead it asks.
WINDOW = 48
_DOCUMENTS_AT_ONCE = 8
_WORTH_COLLECTING = 3_000


class Crawl:
    """Take URLs from `wanted` and `receive` each answer, until `stopped` is set.

    The walk sees the answers in the order it asked for them, so the result is the same however
    they arrive. Feeding a new Crawl the stored answers therefore resumes an old one.
    """

    def __init__(
        self,
        seed: str,
        options: CrawlOptions,
        corrections: Corrections | None = None,
        start: Callable[[Page, CrawlOptions, Corrections], Walk] | None = None,
    ) -> None:
        self.typed = seed
        self.spellings = spellings(seed)
        self.seed = self.spellings[0]
        self.options = options
        self.wanted: deque[str] = deque()
        self.stopped: Stopped | None = None
        self.failure: Fetch | None = None
        """Why the seed gave no page."""
        self.landing: str | None = None
        self.walk: Walk | None = None
        self.requests = 0
        """Those that went on the wire, which only the driver knows."""
        self.found: deque[str] = deque()
        """The pages that the walk has seen, for whoever wants to follow it."""
        self.unchecked: dict[str, Fetch] = {}
        """What stood in the way, for each URL whose stored answer had to serve again."""
        self._corrections = corrections or {}
        self._start = start or self._start_walk
        self._sampling: SamplingFrontier | None = None
        self._ledger = Ledger(wants_documents=options.documents)
        self._indexes: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}
        """The sitemaps and feeds that each page names."""
        self._answers: dict[str, Fetch] = {}
        self._awaited: set[str] = set()
        self._progress = self._run()
        next(self._progress)

    @property
    def fetched(self) -> int:
        return self._ledger.fetched

    def receive(self, fetch: Fetch) -> None:
        if self.stopped is None and fetch.url in self._awaited:
            self._awaited.remove(fetch.url)
            self._answers[fetch.url] = fetch
            next(self._progress, None)

    def warn(self, message: str) -> None:
        if message not in self._ledger.warnings:
            self._ledger.warnings.append(message)

    def stop(self, why: Stopped) -> None:
        self.stopped = self.stopped or why
        self.wanted.clear()

    def finding(self) -> Finding | None:
        """The site as far as it was crawled, or None if the seed gave no page."""
        if self.walk is None:
            return None
        found = self._ledger.conclude(
            self.walk, self.seed, self.options, self.stopped or "interrupted", self._corrections
        )
        if self._sampling is None:
            return found
        return with_skipped(found, self._sampling.given_up(), self._corrections)

    def forget(self) -> None:
        """Free what the walk has learnt, once `finding` has been taken for the last time."""
        is_large = self.fetched > _WORTH_COLLECTING
        self._progress.close()
        self.walk = self._sampling = None
        self._ledger = Ledger(wants_documents=False)
        if is_large:
            gc.collect()  # A walk's parts refer to each other.

    def _run(self) -> Generator[None, None, None]:
        page = yield from self._land()
        if page is None:
            self.stop("complete")
            return
        self.failure, self.landing = None, page.url
        self._ledger.enter(Fetch(url=page.url, outcome=Outcome.PAGE, page=page))
        self.found.append(page.url)
        walk = self.walk = self._start(page, self.options, self._corrections)
        self._note_hints(page)
        limit = yield from self._follow(walk)
        if limit is None and self.options.walk == "guided":
            walk.suggest((yield from self._read_sitemaps(walk.boundary().home)))
            walk.suggest(self._ledger.files_in_viewers())
            limit = yield from self._follow(walk)
        if limit is None and self.options.documents:
            limit = yield from self._read_documents(walk)
        self.stop(limit or "complete")

    def _start_walk(self, page: Page, options: CrawlOptions, corrections: Corrections) -> Walk:
        if options.walk != "guided" or options.every_url:
            return start_walk(page, options, corrections)
        from sitewalk.boundary.guided import GuidedWalk
        from sitewalk.boundary.guided.frontier import plain_frontier

        host = place(page.url).partition("/")[0] + "/"
        inclusions = [
            rule
            for home, rules in corrections.items()
            for rule in rules
            if rule.include and (place(home).startswith(host) or rule.prefix.startswith(host))
        ]
        self._sampling = SamplingFrontier(page, plain_frontier(options.seed_is_home), inclusions)
        return GuidedWalk(
            page,
            seed_is_home=options.seed_is_home,
            corrections=corrections,
            frontier=self._sampling,
        )

    def _land(self) -> Generator[None, None, Page | None]:
        attempts = list(self.spellings)
        if self.options.archives:  # People seldom know how an archive spells its hosts.
            attempts += [twin for twin in twins(self.seed) if twin not in attempts]
        for url in attempts:
            route = yield from self._follow_forwards(url)
            pages = [fetch.page for fetch in route if fetch.page]
            if pages:
                self.seed = url if url in self.spellings else self.seed
                self._ledger.pass_through(route, pages[-1].url)
                return pages[-1]
            if len(route) > 1 or route[0].status or route[0].outcome is Outcome.FORBIDDEN:
                self.failure = route[-1]
                break
            if self.failure is None or not self.options.archives:
                self.failure = route[-1]
        return None

    def _follow_forwards(self, url: str | None) -> Generator[None, None, list[Fetch]]:
        route: list[Fetch] = []
        while url:
            if len(route) > MAX_REDIRECTS or any(fetch.url == url for fetch in route):
                detail = "it redirects without end"
                return [*route, Fetch(url=url, outcome=Outcome.UNREADABLE, detail=detail)]
            self._want(url)
            fetch = yield from self._answer(url)
            route.append(fetch)
            url = fetch.page.forwards_to if fetch.page else fetch.target
        return route

    def _follow(self, walk: Walk) -> Generator[None, None, Stopped | None]:
        """Feed the walk until it wants nothing more. Returns the limit that cut it, if any."""
        out: deque[tuple[str, Fetch | None]] = deque()
        requested = 0
        while True:
            room = min(
                WINDOW,
                self.options.max_pages - self.fetched,
                self.options.step_limit - walk.steps,
            )
            # A guided walk is not told of the limit, so a higher one only adds to its pages.
            ahead = WINDOW if self.options.walk == "guided" else room
            while len(out) < ahead and (url := walk.next_url()):
                out.append((url, self._ledger.answer_without_request(url)))
                if self._sampling:
                    self._sampling.asked(url)
            for url, known in islice(out, requested, max(room, 0)):
                requested += 1
                if known is None:
                    self._want(url)
            if not requested:
                return self._limit_met(walk, has_more=bool(out))
            url, fetch = out.popleft()
            requested -= 1
            fetch = fetch or self._ledger.earlier_answer(url) or (yield from self._answer(url))
            fetch = self._ledger.enter(fetch)
            if self._sampling:
                self._sampling.note(fetch)
            walk.observe(fetch)
            if fetch.page:
                self.found.append(url)
                self._note_hints(fetch.page)

    def _note_hints(self, page: Page) -> None:
        if self.walk and self.options.walk == "guided":
            self.walk.suggest(filterfalse(looks_like_file, page.hints.related))
            if page.hints.sitemaps or page.hints.feeds:
                self._indexes[page.url] = page.hints.sitemaps, page.hints.feeds

    def _limit_met(self, walk: Walk, *, has_more: bool) -> Stopped | None:
        if walk.steps >= self.options.step_limit:
            return "max-steps"
        if self.fetched < self.options.max_pages:
            return None
        if has_more or walk.next_url():
            return "max-pages"
        return "max-steps" if walk.steps >= self.options.step_limit else None

    def _read_sitemaps(self, home: str) -> Generator[None, None, list[str]]:
        declared, feeds = self._indexes.get(home, ((), ()))
        listed = yield from read_sitemaps(home, self._end_of, self.options.max_pages, declared)
        self._ledger.warnings += listed.warnings
        self._ledger.traps.vouch_for(listed.urls)
        if self._sampling:
            self._sampling.vouch_for(listed.urls)
        urls = [*self._ledger.stubs_passed(), *listed.urls]
        for feed in () if listed.urls else feeds:  # It may list changes, so it vouches for nothing.
            if feed.startswith(origin(home) + "/"):
                urls += (yield from self._end_of(feed)).listed
        return urls

    def _read_documents(self, walk: Walk) -> Generator[None, None, Stopped | None]:
        boundary = walk.boundary()
        scope = Scope([*boundary.rules, *self._corrections.get(boundary.home, ())])
        urls = self._ledger.documents_in(scope)
        for number, url in enumerate(urls):
            room = min(_DOCUMENTS_AT_ONCE, self.options.max_pages - self.fetched)
            if room <= 0:
                return "max-pages"
            for coming in urls[number : number + room]:
                self._want(coming)
            for fetch in (yield from self._follow_forwards(url)):
                self._ledger.enter(fetch)
        return None

    def _end_of(self, url: str) -> Generator[None, None, Fetch]:
        return self._ledger.earlier_answer(url) or (yield from self._follow_forwards(url))[-1]

    def _want(self, url: str) -> None:
        if url not in self._awaited and url not in self._answers:
            self._awaited.add(url)
            self.wanted.append(url)

    def _answer(self, url: str) -> Generator[None, None, Fetch]:
        while url not in self._answers:
            yield
        return self._answers.pop(url)
