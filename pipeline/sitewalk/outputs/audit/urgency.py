"""Which problems are worst: those that most visitors would meet."""

from collections.abc import Iterable

from sitewalk.outputs.audit.problem import ORPHAN, Problem
from sitewalk.outputs.view import SiteView

_SEVERITIES = ("error", "warning", "notice")
_VISITED = {"content": 1.0, "listing": 0.5, "copy": 0.1}
_UNRANKED = 0.15  # PageRank's own floor.


def importance(view: SiteView, url: str) -> float:
    """A page's rank score, less for a list or a copy, and nothing for a tool of the software."""
    return _VISITED.get(view.decisions[url].kind or "", 0) * view.scores.get(url, _UNRANKED)


def is_on_tools_only(view: SiteView, problem: Problem) -> bool:
    pages = problem.found_on
    return bool(pages) and all(view.decisions[url].kind == "utility" for url in pages)


def worst_first(view: SiteView, problems: Iterable[Problem]) -> list[Problem]:
    weights = {page.url: importance(view, page.url) for page in view.members}

    def order(problem: Problem) -> tuple[bool, int, bool, float, str, str]:
        # A lost address matters as much as the page that its visitors wanted.
        weight = sum(map(weights.__getitem__, problem.found_on)) + weights.get(problem.detail, 0)
        rank = _SEVERITIES.index(problem.severity)
        is_orphan = problem.problem == ORPHAN
        return (
            is_on_tools_only(view, problem),
            rank,
            is_orphan,
            -round(weight, 6),
            problem.problem,
            problem.url,
        )

    return sorted(problems, key=order)
