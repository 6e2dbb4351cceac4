"""The outcome of every URL that a crawl met, and the site that they add up to."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, Scope
from sitewalk.boundary.walk import Boundary, Verdict
from sitewalk.crawling.actions import Actions
from sitewalk.crawling.buttons import Buttons
from sitewalk.crawling.completeness import ending, is_many, unreached
from sitewalk.crawling.credentials import Credentials
from sitewalk.crawling.documents import LinkedDocuments
from sitewalk.crawling.finding import Finding, corrected, verdict_of
from sitewalk.crawling.identity import Identity
from sitewalk.crawling.notices import Notices
from sitewalk.crawling.rendering.policy import Rendering
from sitewalk.crawling.viewers import FileViewers
from sitewalk.options import CrawlOptions
from sitewalk.store.model import Decision, SkippedPattern, StoredSite
from sitewalk.web.documents.formats import looks_like_document
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS
from sitewalk.web.page import Page, Wall
from sitewalk.web.urls import looks_like_file, origin

_FILE_DETAIL = "its name shows a file, not a page, so it was not requested"
_MAY_ACT = "it may act, as a link to log out or delete does, so it was not requested"
_STILL_THERE = Verdict(True, "In: it was in the site before, and still answers", 0.5)
_SIGNED_OUT = (
    "The site asks for a login, so the session has ended or was never valid. Log in and run this "
    "again with the new credentials, or `exclude` what your account may not see."
)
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

    def __init__(self, credentials: Credentials, *, wants_documents: bool) -> None:
        self._credentials = credentials
        self._notices = Notices(credentials)
        self.buttons = Buttons()
        self.actions = Actions()
        self.excluded = Scope(())
        self.bad_answers: dict[str, Fetch] = {}
        """What to store in place of the answers that `conclude` did not believe."""
        self._wants_documents = wants_documents
        self._documents: dict[str, _Summary] = {}
        self._linked_documents = LinkedDocuments()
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

    def has_met(self, url: str) -> bool:
        return url in self._pages or url in self._others or url in self._passed

    def name_of(self, home: str) -> str:
        return self._identity.best_url(home)

    def aliases_of(self, page: str) -> list[str]:
        """The URLs that lead to it."""
        others = self._passed | self._others
        return [u for u, f in others.items() if f.target and _no_page(f, others).same_as == page]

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
        if (rule := self.excluded.rule_for(url)) and not rule.include:
            return Fetch(url=url, outcome=Outcome.SKIPPED, detail=f"you excluded {rule.prefix}")
        if self.actions.holds_back(url, is_signed_in=bool(self._credentials.visitor(url))):
            return Fetch(url=url, outcome=Outcome.SKIPPED, detail=_MAY_ACT)
        if self._hops.get(url, 0) > MAX_REDIRECTS:
            detail = f"it lies behind more than {MAX_REDIRECTS} redirects"
            return Fetch(url=url, outcome=Outcome.UNREADABLE, detail=detail)
        return None

    def enter(self, fetch: Fetch) -> Fetch:
        """Record an answer, and return it as the walk should see it."""
        url = fetch.url
        if url in self._pages:
            return _alias(url, url, "")
        if url not in self._others:
            self._notices.note(fetch)
            self._linked_documents.note(fetch)
            self.actions.note_buttons(fetch)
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
        self._others[url] = fetch
        return fetch

    def conclude(
        self,
        boundary: Boundary,
        site: StoredSite,
        options: CrawlOptions,
        corrections: Sequence[Rule],
        unchecked: Mapping[str, Fetch],
        rendering: Rendering,
    ) -> Finding:
        """`site` has what the crawl knows. `unchecked` is what stood in the way of stored pages."""
        scope, host = Scope([*boundary.rules, *corrections]), origin(boundary.home) + "/"

        def is_own(url: str) -> bool:  # A walk without rules is taken to mean its home's host.
            return scope.contains(url) if boundary.rules else url.startswith(host)

        notices = self._notices.found(boundary.home, is_own)
        decisions = self._decide(boundary, scope, notices)
        failures = [
            f for f in (self._others | notices).values() if f.outcome in _TROUBLES and is_own(f.url)
        ]
        obstacles = [replace(f, url=url) for url, f in unchecked.items() if is_own(url)]
        answered = self._pages.keys() - unchecked.keys() - notices.keys()
        missed = {fetch.url for fetch in unreached([*failures, *obstacles], answered)}
        if is_many(len(obstacles), len(self._pages)):
            missed.update(fetch.url for fetch in obstacles)
        warnings = self._warn(failures)

        anonymous = self._notices.shown_to_anyone()
        is_signed_out = self._notices.is_signed_out(boundary.home, is_own) or (
            self._credentials.are_given and any(fetch.wall == "login" for fetch in obstacles)
        )
        self.bad_answers = notices | anonymous
        if is_signed_out:
            warnings.append(_SIGNED_OUT)
            missed.update(anonymous, (f.url for f in failures if f.outcome is Outcome.BLOCKED))
        needs_render, unread = rendering.lacks(boundary.home, is_own)
        warnings[:0] = [*unread, *self.buttons.warnings(is_own)]
        if options.walk == "guided" and rendering.is_whole:
            warnings += self._linked_documents.warnings(
                is_own, self._pages.__contains__, are_read=options.documents
            )
        patterns = self._actions_left(is_own)
        if patterns and self._credentials.are_given:
            warnings.append(
                f"Links that may act were not requested: {sum(p.skipped for p in patterns):,}. "
                f"To follow some, include their pattern, such as {patterns[0].pattern}"
            )
        site = replace(
            site,
            title=self._pages[boundary.home].title,
            unreached=len(missed) or int(is_signed_out),
            is_signed_out=is_signed_out,
            fetched=sum(decision.outcome is Outcome.PAGE for decision in decisions),
            stopped=ending(
                site.stopped, needs_render=needs_render, missed=len(missed) + is_signed_out
            ),
            rules=tuple(rule for rule in boundary.rules if not rule.is_correction),
            doubts=boundary.doubts,
            patterns=tuple(patterns),
            warnings=tuple(warnings),
        )
        return corrected(Finding(site, decisions), corrections)

    def _actions_left(self, is_own: Callable[[str], bool]) -> list[SkippedPattern]:
        return [
            SkippedPattern(
                pattern=pattern,
                kind="utility",
                fetched=0,
                skipped=len(own),
                reason="Such a link may act, so none was requested",
            )
            for pattern, urls in sorted(self.actions.left.items())
            if (own := set(filter(is_own, urls)))
        ]

    def _may_be_read(self, url: str) -> bool:
        return (self._wants_documents and looks_like_document(url)) or self._viewers.hold(url)

    def _enter_page(self, page: Page) -> None:
        is_stub = page.forwards_to is not None
        self._pages[page.url] = _Summary(page.title, page.digest, page.wall, is_stub)
        self._files.update(dict.fromkeys(filter(looks_like_file, page.links)))
        self._bad_links += page.bad_links
        self.actions.note(page, is_signed_in=self._credentials.are_given)
        self._viewers.note(page.url)

    def _decide(
        self, boundary: Boundary, scope: Scope, notices: dict[str, Fetch]
    ) -> list[Decision]:
        home = boundary.home
        others = {url: f for url, f in self._passed.items() if url not in self._pages}
        others |= self._others
        for url in self._identity.copies_of(home):
            others[url] = _alias(url, home, f"it shows the same page as {home}")
        others |= notices
        pages = {url: summary for url, summary in self._pages.items() if url not in others}
        for url in list(pages):
            if (best := self._identity.best_url(url)) != url:
                del others[best]
                others[url] = _alias(url, best, f"it shows the same page as {best}")

        decisions = []
        for url, summary in pages.items():
            verdict = boundary.verdicts.get(url) or _unwalked(url, boundary, scope)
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
                    can_be_key=not (summary.wall or summary.is_stub),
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

    def _warn(self, failures: list[Fetch]) -> list[str]:
        warnings = list(self.warnings)
        troubles: dict[Outcome, list[Fetch]] = {}
        for fetch in failures:
            troubles.setdefault(fetch.outcome, []).append(fetch)
        for outcome, fetches in troubles.items():
            example = f"{fetches[0].url}: {fetches[0].detail}"
            warnings.append(f"{len(fetches):,} of its URLs {_TROUBLES[outcome]} ({example}).")
        if self._bad_links:
            warnings.append(f"Malformed links skipped: {self._bad_links:,}.")
        return warnings


def _unwalked(url: str, boundary: Boundary, scope: Scope) -> Verdict:
    return verdict_of(scope.rule_for(url)) if boundary.rules else _STILL_THERE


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
