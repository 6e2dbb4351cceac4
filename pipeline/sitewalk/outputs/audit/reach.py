"""Which of a site's pages its links lead to, and which they miss."""

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from sitewalk.outputs.audit.problem import ORPHAN, UNCHECKED, Problem, severity_of
from sitewalk.outputs.view import SiteView
from sitewalk.stages.rank import link_matrix
from sitewalk.store.model import Decision


class Reach:
    def __init__(self, view: SiteView) -> None:
        self._view = view
        urls = [page.url for page in view.members]
        self._home = urls.index(view.home)
        self.links = link_matrix(view.store, view.home, urls)
        """Among `view.members`, row to column."""

    def unreachable(self) -> list[Decision]:
        """The content that no chain of links from home leads to, nor to a copy of it."""
        members = self._view.members
        found = breadth_first_order(self.links, self._home, return_predecessors=False)
        reached = {members[n].copy_of or members[n].url for n in found} | {self._view.home}
        return [page for page in members if _is_authored(page) and page.url not in reached]

    def dead_ends(self) -> list[Decision]:
        """The content from which no chain of links leads home. A PDF need not."""
        found = set(breadth_first_order(self.links.T, self._home, return_predecessors=False))
        ends = [p for n, p in enumerate(self._view.members) if n not in found and _is_authored(p)]
        stored = self._view.store.pages(page.url for page in ends)
        documents = {page.url for page in stored if page.is_document}
        return [page for page in ends if page.url not in documents]

    def orphans(self) -> list[Problem]:
        """A page's own copies and forms link to it, so only content and listings count."""
        view = self._view
        is_linked = np.zeros(len(view.members), bool)
        starts, targets = self.links.indptr, self.links.indices
        for number, page in enumerate(view.members):
            if page.kind in ("content", "listing"):
                is_linked[targets[starts[number] : starts[number + 1]]] = True
        linked = {page.url for page, flag in zip(view.members, is_linked, strict=True) if flag}
        problem, detail = ORPHAN, "no other page of the site links to it"
        if view.cut_short:
            problem, detail = UNCHECKED, "no fetched page links to it, but the crawl was cut short"
        elif any(pattern.kind == "listing" for pattern in view.site.patterns):
            detail = "no fetched page links to it, though a skipped listing may"
        return [
            Problem(
                problem=problem,
                severity=severity_of(problem),
                url=page.url,
                found_on=[],
                detail=detail,
            )
            for page in self.unreachable()
            if page.url not in linked
        ]


def _is_authored(page: Decision) -> bool:
    return page.kind == "content" and not page.is_guessed
