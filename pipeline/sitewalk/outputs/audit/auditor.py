"""Reads a site's references, has the unknown ones asked for, and judges each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from sitewalk.content.plain import counted
from sitewalk.outputs.audit.answers import Route, verdict_on
from sitewalk.outputs.audit.buttons import empty_lists
from sitewalk.outputs.audit.documents import stored_documents
from sitewalk.outputs.audit.inquiry import SAMPLE, Ask, Inquiry
from sitewalk.outputs.audit.lost import OldAddresses
from sitewalk.outputs.audit.problem import CHAIN, UNCHECKED, Audit
from sitewalk.outputs.audit.reach import Reach
from sitewalk.outputs.audit.references import Reference, references_of
from sitewalk.outputs.audit.rows import Fault, rows_of
from sitewalk.outputs.audit.urgency import worst_first
from sitewalk.outputs.view import SiteView
from sitewalk.web.fetch import Outcome

_BY_SCRIPT = "it may work through a script"
_NOTES = {
    "damaged": "Not read: {} whose stored copy is damaged. `crawl --refresh` mends that.",
    "own": "Not asked for: {} of the site, such as its files and images. `check` asks for them.",
    "outside": "Not asked for: {} outside the site. `check --outside` asks for them.",
    "buttons": 'Not asked for: {} of skipped patterns, whose links repeat words such as "Edit". '
    f"Of each kind, {SAMPLE} were asked for and none was broken. `check --every-url` asks for all.",
    "actions": "Not asked for: {} that may act, as a link to log out or delete does. To have one "
    "checked, `include` it.",
    "fragments": "Not looked for: the #fragment of {} whose page is not stored.",
}


def audit(
    view: SiteView,
    reach: Reach,
    ask: Ask | None,
    *,
    outside: bool,
    every_url: bool = False,
    is_signed_in: Callable[[str], bool] = lambda url: False,
) -> Audit:
    """Without `ask`, it tells what the stored crawl knows."""
    members = sorted(view.members, key=lambda page: page.kind != "content")
    references, damaged = references_of(view.store, members, view.template)
    inquiry = Inquiry(view, references, is_signed_in, outside=outside)
    old = OldAddresses(view)
    inquiry.answers.recall(old.urls)
    if ask:
        inquiry.run(ask, old.urls, every_url=every_url)
    empty = empty_lists(view, references, inquiry.answers.status_of)
    judge = _Judge(view, inquiry, empty, outside=outside)
    judge.left["damaged"].update(damaged)
    faults = judge.faults([*references, *inquiry.named_in_stylesheets()])
    rows = [*rows_of(faults, members), *old.problems(inquiry.answers), *reach.orphans()]
    problems = worst_first(view, rows)
    left = ((note, len(judge.left[cause])) for cause, note in _NOTES.items())
    notes = [note.format(counted(count, "URL")) for note, count in left if count]
    return Audit(problems, notes, inquiry.failure())


class _Judge:
    """Turns references and their answers into faults."""

    def __init__(self, view: SiteView, inquiry: Inquiry, empty: set[str], *, outside: bool) -> None:
        self._empty = empty
        self._view, self._inquiry, self._outside = view, inquiry, outside
        self._to_anchors: dict[str, list[Reference]] = defaultdict(list)
        self.left: dict[str, set[str]] = defaultdict(set)
        """The URLs that were not checked, by cause."""

    def faults(self, references: Iterable[Reference]) -> Iterator[Fault]:
        for reference in references:
            for fault in self._faults_of(reference):
                sheet = reference.stylesheet
                yield (
                    fault._replace(detail=f"{fault.detail} (named in {sheet})") if sheet else fault
                )
        yield from self._missing_anchors()

    def _faults_of(self, reference: Reference) -> Iterator[Fault]:
        inquiry, url, target = self._inquiry, reference.url, reference.target
        if target is None:
            if reference.is_scripted:
                yield Fault(reference, UNCHECKED, url, _BY_SCRIPT)
            else:
                yield Fault(reference, "broken-link", url, "it is not a valid web address")
            return
        route = inquiry.answers.route(target)
        last, redirects = route.urls[-1], route.urls[1:]
        is_own = inquiry.is_on_own_host(last) or inquiry.belongs(last, reference.role)
        problem, detail = None, ""
        if route.end is None or not (is_own or self._outside):
            self.left[self._why_unasked(last, reference)].add(last)
        else:
            problem, detail = self._problem(reference, route, is_own=is_own)
        if len(redirects) > 1 and problem in (None, UNCHECKED) and last not in route.urls[:-1]:
            chain = f"it takes {len(redirects)} redirects: {' -> '.join(redirects)}"
            yield Fault(reference, CHAIN, url, chain, redirects)
        if problem:
            if redirects and problem != UNCHECKED:
                detail = f"it redirects to {' -> '.join(redirects)}, and {detail}"
            yield Fault(reference, problem, url, detail, redirects)
        elif (
            reference.fragment
            and reference.role == "link"
            and route.end
            and not inquiry.answers.sets_fragment(route)
        ):
            self._to_anchors[last].append(reference)

    def _problem(
        self, reference: Reference, route: Route, *, is_own: bool
    ) -> tuple[str | None, str]:
        assert route.end
        verdict, detail = verdict_on(route.end, is_own=is_own, is_online=self._inquiry.is_online)
        if verdict == "works":
            is_page = route.end.outcome is Outcome.PAGE or "html" in route.end.content_type
            if is_page and reference.role in ("image", "stylesheet", "script", "font"):
                return UNCHECKED, "it answered with a web page, which may be an error or a login"
            return None, ""
        if verdict == "unknown":
            return UNCHECKED, detail
        if reference.is_scripted:
            return UNCHECKED, f"{detail}, but {_BY_SCRIPT}"
        if reference.target in self._empty:
            return UNCHECKED, f"{detail}, as software does for a list with nothing in it yet"
        return f"broken-{reference.role}", detail

    def _why_unasked(self, url: str, reference: Reference) -> str:
        if url in self._inquiry.left_alone:
            return "actions"
        if url in self._inquiry.passed_over:
            return "buttons"
        return "own" if self._inquiry.belongs(url, reference.role) else "outside"

    def _missing_anchors(self) -> Iterator[Fault]:
        for page, document in stored_documents(self._view.store, list(self._to_anchors)):
            for reference in self._to_anchors[page]:
                fragment = reference.fragment
                url = f"{reference.url}#{fragment}"
                if document is None:
                    self.left["fragments"].add(url)
                elif document.has_anchor(fragment) or f"{page}#{fragment}" in self._view.decisions:
                    continue  # The latter is an app's route, which the crawl rendered.
                elif reference.is_scripted or document.may_script_handle(fragment):
                    yield Fault(reference, UNCHECKED, url, f"it has no anchor, but {_BY_SCRIPT}")
                else:
                    yield Fault(reference, "broken-fragment", url, "its page has no such anchor")
