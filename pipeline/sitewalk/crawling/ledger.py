"""The outcome of every URL that a crawl met, and the site that they add up to."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.boundary.scope import Scope
from sitewalk.boundary.walk import Boundary, Corrections, Walk
from sitewalk.crawling.finding import Finding, corrected
from sitewalk.crawling.identity import Identity
from sitewalk.crawling.reach import unreached
from sitewalk.crawling.traps import Traps
from sitewalk.crawling.viewers import FileViewers
from sitewalk.options import CrawlOptions
from sitewalk.store.model import Decision, Stopped, StoredSite
from sitewalk.web.documents import looks_like_document
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS
from sitewalk.web.page import Page, Wall
from sitewalk.web.urls import looks_like_file, origin

_FILE_DETAIL = "its name shows a file, not a page, so it was not requested"
_TROUBLES = {
    Outcome.UNREACHABLE: "could not be reached. Crawl again to retry them",
    Outcome.BLOCKED: "were refused by the server",
    Outcome.FORBIDDEN: "may not be requested",
    Outcome.UNREADABLE: "are past a limit or damaged",
}


class _Summary(NamedTuple):
    """What is kept in memory of a page once the walk has seen it."""

    title: str
    digest: str
    wall: Wall | None
    is_stub: bool


class Ledger:
    """Keeps a little of each answer, and knows the URLs that need no request."""

    def __init__(self, *, wants_documents: bool) -> None:
        self._wants_documents = wants_documents
        self._documents: dict[str, _Summary] = {}
        self.traps = Traps()
        self._viewers = FileViewers()
        self._identity = Identity()
        self._pages: dict[str, _Summary] = {}
        self._others: dict[str, Fetch] = {}
        self._passed: dict[str, Fetch] = {}
        self._hops: dict[str, int] = {}
        self._files: dict[str, None] = {}
        self._bad_links = 0
        self.warnings: list[str] = []

    @property
    def fetched(self) -> int:
        return len(self._identity) + len(self._documents)

    def pass_through(self, route: list[Fetch], landing: str) -> None:
        """Note the redirects and stubs between the seed and the page where it lands."""
        for fetch in route:
            if fetch.url == landing:
                break
            self._passed[fetch.url] = _alias(fetch.url, landing, f"it leads to {landing}")

    def stubs_passed(self) -> list[str]:
        return list(self._passed)

    def files_in_viewers(self) -> list[str]:
        return list(filter(self._viewers.hold, self._files))

    def documents_in(self, scope: Scope) -> list[str]:
        """Those that pages link to, and that have not been asked for."""
        unread = (url for url in self._files if url not in self._others and url not in self._pages)
        return [url for url in unread if looks_like_document(url) and scope.contains(url)]

    def earlier_answer(self, url: str) -> Fetch | None:
        return _alias(url, url, "") if url in self._pages else self._others.get(url)

    def answer_without_request(self, url: str) -> Fetch | None:
        if earlier := self.earlier_answer(url):
            return earlier
        if looks_like_file(url) and not self._may_be_read(url):
            return Fetch(url=url, outcome=Outcome.FILE, detail=_FILE_DETAIL)
        if self._hops.get(url, 0) > MAX_REDIRECTS:
            detail = f"it lies behind more than {MAX_REDIRECTS} redirects"
            return Fetch(url=url, outcome=Outcome.UNREADABLE, detail=detail)
        if refusal := self.traps.refusal(url):
            return Fetch(url=url, outcome=Outcome.SKIPPED, detail=refusal)
        return None

    def enter(self, fetch: Fetch) -> Fetch:
        """Record an answer, and return it as the walk should see it."""
        url = fetch.url
        if url in self._pages:
            return _alias(url, url, "")
        if fetch.page and fetch.page.is_document and self._pages:
            # It has no design, so it must not sway the boundary.
            if self._wants_documents:
                self._documents[url] = _Summary(fetch.page.title, fetch.page.digest, None, False)
            fetch = Fetch(url=url, outcome=Outcome.FILE, detail="it is a document, not a page")
        if fetch.page:
            original = self._identity.original(fetch.page)
            if original == url:
                self._enter_page(fetch.page)
                return fetch
            fetch = _alias(url, original, f"it shows the same page as {original}")
        elif fetch.target and url not in self._others:
            self._hops[fetch.target] = self._hops.get(url, 0) + 1
            self.traps.pass_on(url, fetch.target)
        self._others[url] = fetch
        return fetch

    def conclude(
        self,
        walk: Walk,
        seed: str,
        options: CrawlOptions,
        stopped: Stopped,
        corrections: Corrections,
    ) -> Finding:
        boundary = walk.boundary()
        home = self._identity.best_url(boundary.home)
        scope = Scope([*boundary.rules, *corrections.get(home, ())])
        decisions = self._decide(boundary, scope)
        if self._pages[boundary.home].wall == "app-shell" and not options.render:
            stopped = "needs-render" if stopped == "complete" else stopped
        missed = unreached(self._failures(boundary, scope), self._pages)
        stopped = "unreached" if missed and stopped == "complete" else stopped
        site = StoredSite(
            home=home,
            seeds=(seed,),
            title=self._pages[boundary.home].title,
            walk=options.walk,
            features=options.features,
            random_seed=options.random_seed,
            is_pinned=options.seed_is_home,
            unreached=len(missed),
            fetched=sum(decision.outcome is Outcome.PAGE for decision in decisions),
            steps=walk.steps,
            stopped=stopped,
            rules=tuple(rule for rule in boundary.rules if not rule.is_correction),
            doubts=boundary.doubts,
            warnings=tuple(self._warn(boundary, scope, options)),
        )
        return corrected(Finding(site, decisions), corrections.get(home, ()))

    def _may_be_read(self, url: str) -> bool:
        return (self._wants_documents and looks_like_document(url)) or self._viewers.hold(url)

    def _enter_page(self, page: Page) -> None:
        is_stub = page.forwards_to is not None
        self._pages[page.url] = _Summary(page.title, page.digest, page.wall, is_stub)
        self._files.update(dict.fromkeys(filter(looks_like_file, page.links)))
        self._bad_links += page.bad_links
        self.traps.note(page)
        self._viewers.note(page.url)

    def _decide(self, boundary: Boundary, scope: Scope) -> list[Decision]:
        home, facets = boundary.home, self.traps.facets()
        others = {url: f for url, f in self._passed.items() if url not in self._pages}
        others |= self._others
        for url in self._identity.copies_of(home):
            others[url] = _alias(url, home, f"it shows the same page as {home}")
        pages = {url: summary for url, summary in self._pages.items() if url not in others}
        for url in list(pages):
            if (best := self._identity.best_url(url)) != url:
                del others[best]
                others[url] = _alias(url, best, f"it shows the same page as {best}")

        decisions = []
        for url, summary in pages.items():
            verdict = boundary.verdicts[url]
            decisions.append(
                Decision(
                    url=self._identity.best_url(url),
                    outcome=Outcome.PAGE,
                    in_site=verdict.in_site,
                    reason=verdict.reason,
                    confidence=verdict.confidence,
                    title=summary.title,
                    digest=summary.digest,
                    is_guessed=url in boundary.guessed,
                    can_be_key=not (summary.wall or summary.is_stub or url in facets),
                )
            )
        for url, summary in self._documents.items():
            if (rule := scope.rule_for(url)) and rule.include:
                del others[url]
                decisions.append(
                    Decision(
                        url=url,
                        outcome=Outcome.PAGE,
                        in_site=True,
                        reason=rule.reason,
                        confidence=rule.confidence,
                        title=summary.title,
                        digest=summary.digest,
                    )
                )
        for url in self._files:
            is_met = url in others or url in self._pages or url in self._documents
            if not is_met and scope.contains(url):
                others[url] = Fetch(url=url, outcome=Outcome.FILE, detail=_FILE_DETAIL)
        return decisions + [_no_page(fetch, others) for fetch in others.values()]

    def _failures(self, boundary: Boundary, scope: Scope) -> list[Fetch]:
        """The site's own. A walk without rules is taken to mean its home's host."""
        host = origin(boundary.home) + "/"
        return [
            fetch
            for fetch in self._others.values()
            if fetch.outcome in _TROUBLES
            and (scope.contains(fetch.url) if boundary.rules else fetch.url.startswith(host))
        ]

    def _warn(self, boundary: Boundary, scope: Scope, options: CrawlOptions) -> list[str]:
        warnings = [*self.warnings, *(f"{cap}; the rest are left." for cap in self.traps.capped())]
        walls = Counter(
            summary.wall for url, summary in self._pages.items() if boundary.verdicts[url].in_site
        )
        if not options.render and (
            self._pages[boundary.home].wall == "app-shell" or walls["app-shell"] > walls.total() / 2
        ):
            warnings.append("This site is built by JavaScript. Crawl it with --render.")
        troubles: dict[Outcome, list[Fetch]] = {}
        for fetch in self._failures(boundary, scope):
            troubles.setdefault(fetch.outcome, []).append(fetch)
        for outcome, fetches in troubles.items():
            example = f"{fetches[0].url}: {fetches[0].detail}"
            warnings.append(f"{len(fetches):,} of its URLs {_TROUBLES[outcome]} ({example}).")
        if self._bad_links:
            warnings.append(f"Malformed links skipped: {self._bad_links:,}.")
        return warnings


def _alias(url: str, target: str, detail: str) -> Fetch:
    return Fetch(url=url, outcome=Outcome.REDIRECT, target=target, detail=detail)


def _no_page(fetch: Fetch, others: dict[str, Fetch]) -> Decision:
    decision = Decision(url=fetch.url, outcome=fetch.outcome, reason=f"No page: {fetch.detail}")
    route = {fetch.url}
    while fetch.target:
        if fetch.target in route:
            return replace(
                decision, outcome=Outcome.BROKEN, reason="No page: it redirects in a loop"
            )
        if fetch.target not in others or not others[fetch.target].target:
            return replace(decision, same_as=fetch.target)
        route.add(fetch.target)
        fetch = others[fetch.target]
    return decision
