"""Every fetched page, best first. The browser draws only the rows that are looked at."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from sitewalk.outputs.report.words import headline, sentence
from sitewalk.outputs.view import SiteView


class PageTable:
    def __init__(self, view: SiteView, section_of: Mapping[str, int]) -> None:
        last = len(view.ranks) + 1
        pages = sorted(view.fetched, key=lambda d: (not d.in_site, view.ranks.get(d.url, last)))
        reasons: dict[str, int] = {}
        rows = [
            (
                page.url,
                headline(page.title),
                view.ranks.get(page.url, 0),
                section_of.get(page.url, -1),
                reasons.setdefault(page.reason, len(reasons)),
                page.kind or "",
                reasons.setdefault(page.kind_reason, len(reasons)),
            )
            for page in pages
        ]
        self.data = {"rows": rows, "reasons": [sentence(reason) for reason in reasons]}
        self._numbers = {page.url: number for number, page in enumerate(pages)}

    def rows_of(self, urls: Iterable[str]) -> str:
        """As runs, such as `0-232 240-240`, so that a link in the template takes little room."""
        numbered = enumerate(sorted(self._numbers[url] for url in urls))
        runs = (list(run) for _, run in groupby(numbered, lambda pair: pair[1] - pair[0]))
        return " ".join(f"{run[0][1]}-{run[-1][1]}" for run in runs)
