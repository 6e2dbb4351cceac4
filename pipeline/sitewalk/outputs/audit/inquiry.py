"""Which URLs an audit asks for, and which more each answer calls for."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sitewalk.crawling.actions import acts_for_anyone, is_allowed, may_act
from sitewalk.crawling.completeness import is_many, unreached
from sitewalk.outputs.audit.answers import Answers, verdict_on
from sitewalk.outputs.audit.buttons import skipped_buttons
from sitewalk.outputs.audit.references import Reference, Role
from sitewalk.outputs.view import SiteView
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REQUISITES
from sitewalk.web.requisites import Kind, Requisites, requisites_of_stylesheet
from sitewalk.web.urls import hostname, normalize, place, registered_domain

Follow = Callable[[Fetch, bytes], Iterable[str]]
Ask = Callable[[Iterable[str], Follow, Container[str], Mapping[str, Kind]], object]
"""Asks for URLs, and for those that `follow` names. It reads the bodies of the third argument's,
and asks as a browser would for those whose kind the last gives."""

SAMPLE = 3


class Inquiry:
    """The requests of one check. It names the URLs to ask for, and keeps their answers."""

    def __init__(
        self,
        view: SiteView,
        references: Sequence[Reference],
        is_signed_in: Callable[[str], bool],
        *,
        outside: bool,
    ) -> None:
        self.answers = Answers(view)
        self.answers.recall(each.target for each in references if each.target)
        self.is_online = False
        """Whether any host answered, so that a name that was not found is no fault of ours."""
        self.passed_over: set[str] = set()
        """The skipped URLs that a sample stands for."""
        self.left_alone: set[str] = set()
        """The links that may act."""
        self._is_signed_in = is_signed_in
        self._labels = {r.target: " | ".join(r.texts) for r in references if r.texts}
        self._own_answers: list[Fetch] = []
        self._home_answer: Fetch | None = None
        self._view, self._references, self._outside = view, references, outside
        self._hosts = {_host(page.url) for page in view.members}
        self._names = {hostname(page.url) for page in view.members}
        self._domains = set(map(registered_domain, self._names))
        self._heard: set[str] = set()
        self._askers: dict[str, set[tuple[str, Role]]] = defaultdict(set)
        self._rest_of_sample: dict[str, list[str]] = {}
        self._stylesheets: set[str] = set()
        self._named_in: dict[str, Requisites] = {}
        self._named = 0
        self._kinds: Requisites = {}

    def is_on_own_host(self, url: str) -> bool:
        return _host(url) in self._hosts

    def belongs(self, url: str, role: Role) -> bool:
        """The site's files may lie beyond its scope, as in `/static/` or on `cdn.example.org`."""
        rule = self._view.scope.rule_for(url)
        if rule and (rule.include or rule.is_correction):
            return rule.include
        if role == "link":
            return not self._view.site.rules and self.is_on_own_host(url)
        name = hostname(url)
        is_sibling = name not in self._names and registered_domain(name) in self._domains
        return is_sibling or self.is_on_own_host(url)

    def run(self, ask: Ask, old_addresses: Sequence[str], *, every_url: bool) -> None:
        """The old addresses are always asked for, since a redirect may have been added."""
        if not every_url:
            self._sample_buttons()
        wanted = ((r.target, r.role) for r in self._references if r.target)
        first = [url for each in wanted for url in self._question(*each)]
        for url in old_addresses:
            self._askers[url].add((url, "file"))
        ask(dict.fromkeys([*first, *old_addresses]), self._follow, self._stylesheets, self._kinds)
        # A server that gave no answer, or a session that has ended, would hide what is broken.
        if self._is_signed_in(self._view.home) or not self._is_up:
            ask([self._view.home], self._hear_home, (), {})

    def failure(self) -> str | None:
        """Why this check could not do its job, if it could not."""
        answers, home = self._own_answers, self._home_answer
        if home and not (home.status == 200 and home.outcome in (Outcome.FILE, Outcome.PAGE)):
            return f"The home page could not be had: {home.detail}."
        failed = unreached(answers, [fetch.url for fetch in answers if fetch.is_settled])
        if is_many(len(failed), len(answers)):
            return f"{len(failed):,} of the site's URLs gave no answer ({failed[0].detail})."
        return None

    @property
    def _is_up(self) -> bool:
        return any(fetch.is_settled for fetch in self._own_answers)

    def _hear_home(self, fetch: Fetch, _: bytes) -> Iterable[str]:
        self.is_online |= fetch.status > 0
        self._home_answer = fetch
        return ()

    def _may_act(self, url: str, target: str) -> bool:
        decision = self._view.decisions.get(url)
        is_skipped = decision is not None and decision.outcome is Outcome.SKIPPED
        is_suspect = (is_skipped and acts_for_anyone(url)) or (
            self._is_signed_in(url) and may_act(url, self._labels.get(target, ""))
        )
        corrections = (rule for rule in self._view.scope.rules() if rule.is_correction)
        return is_suspect and not is_allowed(url, list(corrections))

    def named_in_stylesheets(self) -> Iterator[Reference]:
        """Each counts as held by the pages that load the stylesheet."""
        for loaded in (r for r in self._references if r.role == "stylesheet" and r.target):
            sheets = [self.answers.route(loaded.target or "").urls[-1]]
            for sheet in sheets:
                for url, role in self._named_in.get(sheet, {}).items():
                    target = normalize(url) or url
                    yield replace(
                        loaded, url=url, written=url, target=target, role=role, stylesheet=sheet
                    )
                    end = self.answers.route(target).urls[-1]
                    if role == "stylesheet" and end not in sheets:
                        sheets.append(end)

    def _question(self, target: str, role: Role) -> Iterator[str]:
        """The URL whose answer a link to `target` still waits for, if it may be asked."""
        urls, end = self.answers.route(target)
        url = urls[-1]
        if url in self._heard or (end and end.target) or target in self.passed_over:
            return
        is_own = self.belongs(url, role if url == target or role != "link" else "file")
        is_to_read = role == "stylesheet" and is_own
        if is_to_read:
            self._stylesheets.add(url)
        # A challenge for robots has status 200, so asking for the status again would pass it.
        is_open = end is None or not (end.is_settled or end.status == 200)
        if is_open and role == "link" and self._may_act(url, target):
            self.left_alone.add(url)
        elif (is_own or self._outside) and (is_open or is_to_read):
            self._askers[url].add((target, role))
            if role != "link" and role != "file":
                self._kinds[url] = role
            yield url

    def _follow(self, fetch: Fetch, body: bytes) -> Iterator[str]:
        self._heard.add(fetch.url)
        self.is_online |= fetch.status > 0
        self.answers.hear(fetch)
        if self.is_on_own_host(fetch.url):
            self._own_answers.append(fetch)
        wanted = list(self._askers.pop(fetch.url, ()))
        if not fetch.target and verdict_on(fetch, is_own=True, is_online=True)[0] == "broken":
            rest = [url for target, _ in wanted for url in self._rest_of_sample.get(target, ())]
            wanted += [(url, "link") for url in rest if url in self.passed_over]
            self.passed_over.difference_update(rest)
        if body and "html" not in fetch.content_type and self._named < MAX_REQUISITES:
            named = self._named_in[fetch.url] = requisites_of_stylesheet(fetch.url, body)
            wanted += [(normalize(url) or url, role) for url, role in named.items()]
            self._named += len(named)
        self.answers.recall(filter(None, [fetch.target]))
        for target, role in wanted:
            yield from self._question(target, role)

    def _sample_buttons(self) -> None:
        for urls in skipped_buttons(self._view, self._references):
            rest = [url for url in urls[SAMPLE:] if self.answers.route(url).end is None]
            self.passed_over.update(rest)
            self._rest_of_sample |= dict.fromkeys(urls[:SAMPLE], rest)


def _host(url: str) -> str:
    return place(url).partition("/")[0]
