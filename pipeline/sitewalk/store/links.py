"""A page's links as edges of the graph: redirects and second URLs lead to the page itself."""

from collections.abc import Iterable, Mapping

from sitewalk.store.model import Decision
from sitewalk.web.page import Page


def aliases_in(decisions: Iterable[Decision]) -> dict[str, str]:
    return {decision.url: decision.same_as for decision in decisions if decision.same_as}


def edges_of(page: Page, aliases: Mapping[str, str]) -> dict[str, str]:
    """Anchor text by target, each target once and never the page itself."""
    edges = page.links | {url: "" for url in page.hints.related if url not in page.links}
    for alias in sorted(edges.keys() & aliases.keys()):
        anchor, target = edges.pop(alias), aliases[alias]
        edges[target] = edges.get(target) or anchor
    edges.pop(page.url, None)
    return edges


def one_line(text: str) -> str:
    """A title or a reason as the graph shows it."""
    return " ".join(text.split())
