"""Which of a site's pages its links lead to, and which they miss."""

from array import array
from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from sitewalk.outputs.audit.problem import ORPHAN, UNCHECKED, Problem, severity_of
from sitewalk.outputs.view import SiteView
from sitewalk.store.links import aliases_in, edges_of
from sitewalk.store.model import Decision


class Reach:
    """Pages go by their number in `view.members`, because a large menu makes millions of links.

    They are read page by page, which takes far less memory than the graph's answer does.
    """

    def __init__(self, view: SiteView) -> None:
        self._view = view
        self._documents: set[str] = set()
        self.leaving: dict[str, array[int]] = defaultdict(lambda: array("i"))
        """The pages that link to each URL that is no page of the site."""
        self.cited: dict[str, list[int]] = defaultdict(list)
        """The same, outside the template."""
        numbers = {page.url: number for number, page in enumerate(view.members)}
        aliases = aliases_in(view.decisions.values())
        targets, starts = array("i"), np.zeros(len(numbers) + 1, np.int32)
        self.written = array("i"), array("i")
        """The two ends of each link that stands outside the template."""
        for page in view.store.pages(numbers):
            for url in {aliases.get(a.url, a.url) for a in view.template.own_anchors(page)}:
                if url in numbers:
                    self.written[0].append(numbers[page.url])
                    self.written[1].append(numbers[url])
                else:
                    self.cited[url].append(numbers[page.url])
            for url in edges_of(page, aliases):
                if url in numbers:
                    targets.append(numbers[url])
                else:
                    self.leaving[url].append(numbers[page.url])
            starts[numbers[page.url] + 1] = len(targets)
            if page.is_document:
                self._documents.add(page.url)
        parts = (np.ones(len(targets)), np.asarray(targets), np.maximum.accumulate(starts))
        self.links = csr_array(parts, (len(numbers), len(numbers)))
        self._home = numbers[view.home]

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
        return [page for page in ends if page.url not in self._documents]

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
