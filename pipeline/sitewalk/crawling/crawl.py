"""One crawl, with no I/O: it names the URLs it wants, and takes their answers in any order."""

import gc
from collections import deque
from collections.abc import Callable, Generator
from itertools import filterfalse, islice

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, Scope, merged
from sitewalk.boundary.walk import ANY_HOME, Boundary, Corrections, Walk
from sitewalk.boundary.walks import start_walk
from sitewalk.crawling.actions import is_allowed, may_not_be_loaded
from sitewalk.crawling.credentials import Credentials, Secrets
from sitewalk.crawling.finding import Finding
from sitewalk.crawling.ledger import Ledger
from sitewalk.crawling.notices import MAINTENANCE
from sitewalk.crawling.past import Past, rules_given, settings_of
from sitewalk.crawling.rendering.policy import Rendering
from sitewalk.crawling.sampling import SamplingFrontier, with_skipped
from sitewalk.crawling.sitemaps import read_sitemaps
from sitewalk.options import CrawlOptions
from sitewalk.store.model import Stopped, StoredSite
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS
from sitewalk.web.page import Page
from sitewalk.web.snapshots import is_snapshot
from sitewalk.web.urls import looks_like_file, origin, place, spellings, twins

# Fixed, and not tied to the connections in use: a walk's choices depend on how far ahead it asks.
WINDOW = 48
_UNWALKED_AT_ONCE = 8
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
        *,
        past: Past | None = None,
        secrets: Secrets | None = None,
    ) -> None:
        self.typed = seed
        self.spellings = spellings(seed)
        self.seed = self.spellings[0]
        self.options = options = past.completing(options) if past else options
        self.credentials = Credentials(seed, secrets or Secrets(options))
        self.past = past
        self.given_rules = rules_given(options, self.seed)
        self.rendering = Rendering(options, is_whole=past is None or past.is_whole)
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
        self.bad_answers: dict[str, Fetch] = {}
        """What to store in place of the answers that proved to be none, so that none is final."""
        self._corrections = corrections or {}
        self._error: Exception | None = None
        self._start = start or self._start_walk
        self._sampling: SamplingFrontier | None = None
        self._ledger = Ledger(self.credentials, wants_documents=options.documents)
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

    def refusal_to_load(self, url: str, is_code: bool) -> str | None:
        """Why a page's scripts may not have this URL, which a link to it would not get either."""
        rules = self._ledger.actions.corrections or self.given_rules
        if (rule := Scope(rules).rule_for(url)) and not rule.include:
            return f"you excluded {rule.prefix}"
        is_signed_in = bool(self.credentials.visitor(url))
        if may_not_be_loaded(url, is_code, is_signed_in) and not is_allowed(url, rules):
            self.warn("Some scripts asked for URLs that may act, and those were not requested.")
            return "it may act"
        return None

    def fail(self, error: Exception) -> None:
        """End this crawl alone. Whoever asks for its finding gets the error."""
        self._error = error
        self.stop("interrupted")

    def stop(self, why: Stopped) -> None:
        self.stopped = self.stopped or why
        self.wanted.clear()

    def finding(self) -> Finding | None:
        """The site as far as it was crawled, or None if the seed gave no page."""
        if self._error:
            raise self._error
        if self.walk is None:
            return None
        boundary, options = self.walk.boundary(), self.options
        site = StoredSite(
            home=self._ledger.name_of(boundary.home),
            seeds=(self.seed,),
            walk=options.walk,
            features=options.features,
            random_seed=options.random_seed,
            is_pinned=options.seed_is_home,
            settings=settings_of(options) if self.past and self.past.is_whole else {},
            steps=self.walk.steps,
            stopped=self.stopped or "interrupted",
        )
        rules = self._rules_at(site.home)
        found = self._ledger.conclude(
            boundary, site, options, rules, self.unchecked, self.rendering
        )
        self.bad_answers = self._ledger.bad_answers
        if self._sampling is None:
            return found
        site, decisions = with_skipped(found, self._sampling.given_up(), {site.home: rules})
        return Finding(replace(site, patterns=(*site.patterns, *found.site.patterns)), decisions)

    def forget(self) -> None:
        """Free what the walk has learnt, once `finding` has been taken for the last time."""
        is_large = self.fetched > _WORTH_COLLECTING
        self._progress.close()
        self.walk = self._sampling = None
        self._ledger = Ledger(self.credentials, wants_documents=False)
        if is_large:
            gc.collect()  # A walk's parts refer to each other.

    def _run(self) -> Generator[None, None, None]:
        landing = yield from self._land()
        if landing is None or (page := landing.page) is None:
            self.stop("complete")
            return
        self.failure, self.landing = None, page.url
        self._take_corrections(page.url)
        if not self.options.archives and (trouble := self.credentials.trouble_at(page.url)):
            self.warn(trouble)
        self._ledger.buttons.leads_in(self._ledger.enter(landing))
        self.found.append(page.url)
        walk = self.walk = self._start(page, self.options, self._corrections)
        self._note_hints(page)
        self.stop((yield from self._explore(walk)) or "complete")

    def _explore(self, walk: Walk) -> Generator[None, None, Stopped | None]:
        """Links first, then sitemaps, stored pages and documents. Returns the limit, if any."""
        if limit := (yield from self._follow(walk)):
            return limit
        boundary = walk.boundary()
        if self.options.walk == "guided":
            walk.suggest((yield from self._read_sitemaps(boundary)))
            walk.suggest(self._ledger.files_in_viewers())
            if limit := (yield from self._follow(walk)):
                return limit
        if limit := (yield from self._revisit(walk, boundary.home)):
            return limit
        if self.options.documents:
            boundary = walk.boundary()
            scope = Scope([*boundary.rules, *self._rules_at(boundary.home)])
            return (yield from self._ask_beside_the_walk(self._ledger.documents_in(scope)))
        return None

    def _take_corrections(self, landing: str) -> None:
        self.given_rules = rules_given(self.options, landing)
        kept = self.past.rules(landing, self._corrections) if self.past else []
        if rules := merged(kept, self.given_rules):
            self._corrections = {**self._corrections, ANY_HOME: rules}
        self._ledger.actions.corrections = self._rules_at(landing)
        if self.options.walk != "guided":  # The papers' walks know no rules.
            self._ledger.excluded = Scope(self.given_rules)

    def _rules_at(self, home: str) -> list[Rule]:
        return merged(self._corrections.get(home, ()), self._corrections.get(ANY_HOME, ()))

    def _start_walk(self, page: Page, options: CrawlOptions, corrections: Corrections) -> Walk:
        if options.walk != "guided" or is_snapshot(page.url):
            return start_walk(page, options, corrections)
        from sitewalk.boundary.guided import GuidedWalk
        from sitewalk.boundary.guided.frontier import plain_frontier

        host = place(page.url).partition("/")[0] + "/"
        inclusions = [
            rule
            for home, rules in corrections.items()
            for rule in rules
            if rule.include
            and (home == ANY_HOME or place(home).startswith(host) or rule.prefix.startswith(host))
        ]
        likely = plain_frontier(options.seed_is_home)
        self._sampling = SamplingFrontier(page, likely, inclusions, every_url=options.every_url)
        return GuidedWalk(
            page,
            seed_is_home=options.seed_is_home,
            corrections=corrections,
            frontier=self._sampling,
        )

    def _land(self) -> Generator[None, None, Fetch | None]:
        attempts = list(self.spellings)
        if self.options.archives:  # People seldom know how an archive spells its hosts.
            attempts += [twin for twin in twins(self.seed) if twin not in attempts]
        for url in attempts:
            if url in self.spellings[1:]:
                self.credentials.fall_back(url)
            route = yield from self._follow_forwards(url)
            pages = [fetch for fetch in route if fetch.page]
            if pages and pages[-1].page and pages[-1].page.wall == "maintenance":
                route[-1] = Fetch(
                    url=pages[-1].url,
                    outcome=Outcome.UNREACHABLE,
                    status=200,
                    detail=MAINTENANCE,
                    wall="maintenance",
                )
            elif pages:
                self.seed = url if url in self.spellings else self.seed
                self._ledger.pass_through(route, pages[-1].url)
                return pages[-1]
            if len(route) > 1 or route[0].status or route[0].outcome is Outcome.FORBIDDEN:
                self.failure = route[-1]
                if not self.unchecked:
                    self.bad_answers = {
                        hop.url: Fetch(
                            url=hop.url, outcome=Outcome.UNREACHABLE, detail=self.failure.detail
                        )
                        for hop in route
                        if hop.page or hop.target
                    }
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
            if leads := self._ledger.buttons.leads_in(fetch):
                walk.suggest(leads)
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

    def _read_sitemaps(self, boundary: Boundary) -> Generator[None, None, list[str]]:
        home = boundary.home
        declared, feeds = self._indexes.get(home, ((), ()))
        hosts = {rule.prefix.partition("/")[0] for rule in boundary.rules if rule.include}
        listed = yield from read_sitemaps(
            home, hosts, self._end_of, self.options.max_pages, declared
        )
        self._ledger.warnings += listed.warnings
        self._vouch_for(listed.urls)
        urls = [*self._ledger.stubs_passed(), *listed.urls]
        for feed in () if listed.urls else feeds:  # It may list changes, so it vouches for nothing.
            if feed.startswith(origin(home) + "/"):
                urls += (yield from self._end_of(feed)).listed
        return urls

    def _vouch_for(self, urls: list[str]) -> None:
        if self._sampling:
            self._sampling.vouch_for(urls)

    def _revisit(self, walk: Walk, home: str) -> Generator[None, None, Stopped | None]:
        """Only its own answer can remove a stored page, so each is asked for, linked or not."""
        if self.past is None:
            return None
        aliases, home = self._ledger.aliases_of(home), self._ledger.name_of(home)
        stored = list(
            filterfalse(self._ledger.has_met, self.past.pages(home, aliases, self.options))
        )
        if self.options.walk == "guided" and (
            suggested := [*stored, *filterfalse(self._ledger.has_met, self.past.archived)]
        ):
            self._vouch_for(suggested)
            walk.suggest(suggested)
            if limit := (yield from self._follow(walk)):
                return limit
        scope = Scope(self._rules_at(home))
        left = [url for url in stored if (rule := scope.rule_for(url)) is None or rule.include]
        return (yield from self._ask_beside_the_walk(left if self.options.refresh else []))

    def _ask_beside_the_walk(self, urls: list[str]) -> Generator[None, None, Stopped | None]:
        urls = [url for url in urls if self._ledger.answer_without_request(url) is None]
        for number, url in enumerate(urls):
            room = min(_UNWALKED_AT_ONCE, self.options.max_pages - self.fetched)
            if room <= 0:
                return "max-pages"
            for coming in urls[number : number + room]:
                self._want(coming)
            following: str | None = url
            while following and not self._ledger.has_met(following):
                if (fetch := self._ledger.answer_without_request(following)) is None:
                    self._want(following)
                    fetch = yield from self._answer(following)
                following = self._ledger.enter(fetch).target
        return None

    def _end_of(self, url: str) -> Generator[None, None, Fetch]:
        return self._ledger.earlier_answer(url) or (yield from self._follow_forwards(url))[-1]

    def _want(self, url: str) -> None:
        if url not in self._awaited and url not in self._answers:
            self._awaited.add(url)
            self.wanted.append(url)

    def _answer(self, url: str) -> Generator[None, None, Fetch]:
        while url not in self._answers or self._asks_for_rendering(url):
            yield
        fetch = self._answers.pop(url)
        if self.rendering.note(fetch):
            for held in list(filter(self.rendering.is_due, self._answers.values())):
                self._asks_for_rendering(held.url)
        return fetch

    def _asks_for_rendering(self, url: str) -> bool:
        if is_asking := self.rendering.asks_again(self._answers[url]):
            del self._answers[url]
            self._want(url)
        return is_asking
