"""The walk itself."""

import re
from collections import deque
from collections.abc import Iterable

from sitewalk.boundary.scope import Rule, Scope
from sitewalk.boundary.walk import Boundary, Corrections, Verdict
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page
from sitewalk.web.urls import origin, place, without_index

_ACCOUNT = re.compile(r".*?/[~@][^/]+/")


class GuidedWalk:
    def __init__(self, seed: Page, *, seed_is_home: bool, corrections: Corrections) -> None:
        self.steps = 0
        url = seed.url.partition("?")[0]
        account = _ACCOUNT.match(url)
        root = account[0] if account else origin(url) + "/"
        self._root = url.rpartition("/")[0] + "/" if seed_is_home else root
        self._home = seed.url
        self._is_pinned = seed_is_home
        self._corrections = corrections
        prefix = place(self._root)
        self._rules = {prefix: Rule(prefix=prefix, include=True, reason=f"In: under {prefix}")}
        self._seen = {seed.url}
        self._queue: deque[str] = deque()
        self._pages: list[str] = []
        if not seed_is_home:
            self.suggest([self._root])
        self._note(seed)

    def next_url(self) -> str | None:
        while self._queue:
            url = self._queue.popleft()
            account = _ACCOUNT.match(place(url))
            if account and account[0] not in self._rules and self._scope.contains(url):
                reason = f"Out: {account[0]} is an account of its own"
                self._rules[account[0]] = Rule(prefix=account[0], include=False, reason=reason)
                self._rescope()
            if self._scope.contains(url):
                return url
        return None

    def observe(self, fetch: Fetch) -> None:
        self.steps += 1
        if fetch.page:
            self._note(fetch.page)
        elif fetch.target:
            self.suggest([fetch.target])

    def suggest(self, urls: Iterable[str]) -> None:
        for url in urls:
            if url not in self._seen:
                self._seen.add(url)
                self._queue.append(url)

    def boundary(self) -> Boundary:
        scope, verdicts = Scope(self._rules.values()), {}
        for url in self._pages:
            rule = scope.rule_for(url)
            reason = rule.reason if rule else "Out: it is outside the site"
            verdicts[url] = Verdict(scope.contains(url), reason, 1.0)
        return Boundary(self._home, verdicts, list(self._rules.values()))

    def _note(self, page: Page) -> None:
        self._pages.append(page.url)
        if page.url == self._root and not self._is_pinned:
            self._home = page.url
        if page.url == self._home:
            self._rescope()
        self.suggest(page.neighbours())

    def _rescope(self) -> None:
        home = place(without_index(self._home))
        mine = [rs for url, rs in self._corrections.items() if place(without_index(url)) == home]
        self._scope = Scope([*self._rules.values(), *(rule for rules in mine for rule in rules)])
