"""Every address that the crawl or a check met, best first. The browser draws only a few."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from sitewalk.outputs.audit.problem import LOST, Problem
from sitewalk.outputs.report.words import headline, sentence
from sitewalk.outputs.view import SiteView
from sitewalk.web.fetch import Outcome

_STATES = {Outcome.BROKEN: "broken", Outcome.SKIPPED: "skipped"}


class PageTable:
    def __init__(
        self, view: SiteView, section_of: Mapping[str, int], problems: Sequence[Problem]
    ) -> None:
        last = len(view.ranks) + 1
        pages = sorted(view.fetched, key=lambda d: (not d.in_site, view.ranks.get(d.url, last)))
        reasons: dict[str, int] = {}

        def number(reason: str) -> int:
            return reasons.setdefault(reason, len(reasons))

        rows: list[tuple[object, ...]] = [
            (
                *(page.url, "in" if page.in_site else "out", number(page.reason)),
                *(headline(page.title), view.ranks.get(page.url, 0), section_of.get(page.url, -1)),
                *(page.kind or "", number(page.kind_reason)),
            )
            for page in pages
        ]
        others = {
            d.url: (_STATES.get(d.outcome, "other"), d.reason)
            for d in view.decisions.values()
            if d.outcome is not Outcome.PAGE
        }
        for each in (p for p in problems if p.severity == "error"):
            others[each.url] = (
                "broken",
                f"its text is now at {each.detail}" if each.problem == LOST else each.detail,
            )
        rows += [
            (url, state, number(why))
            for url, (state, why) in sorted(others.items(), key=lambda o: (o[1][0], o[0]))
        ]
        self.data: dict[str, object] = {"rows": rows, "reasons": list(map(sentence, reasons))}
        self._numbers = {page.url: number for number, page in enumerate(pages)}

    def rows_of(self, urls: Iterable[str]) -> str:
        """As runs, such as `0-232 240-240`, so that a link in the template takes little room."""
        numbered = enumerate(sorted(self._numbers[url] for url in urls))
        runs = (list(run) for _, run in groupby(numbered, lambda pair: pair[1] - pair[0]))
        return " ".join(f"{run[0][1]}-{run[-1][1]}" for run in runs)
