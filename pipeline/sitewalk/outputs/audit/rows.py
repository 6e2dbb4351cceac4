"""From faults of single references to a row for each thing to mend."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sitewalk.outputs.audit.problem import Problem, severity_of
from sitewalk.outputs.audit.references import MOST_TEXTS, Reference
from sitewalk.store.model import Decision
from sitewalk.web.urls import path_of

_TEMPLATE_PAGES = 5
_FOR_OLD_BROWSERS = re.compile(r"\.(?:eot|htc)(?:$|[?#])", re.I)
_NUMBERS = re.compile(r"(?:[/?&][a-z_]*[/=-]?)?\d+(?:\.html?|/)?$|/$|/index\.html?$")


class Fault(NamedTuple):
    """What is wrong with one reference. Several may make one Problem."""

    reference: Reference
    problem: str
    url: str
    detail: str
    redirects: Sequence[str] = ()


def rows_of(faults: Iterable[Fault], pages: Sequence[Decision]) -> Iterator[Problem]:
    """A relative link in the template leads somewhere else from each page, but is one mistake."""
    by_writing: dict[tuple[str, str], list[Fault]] = defaultdict(list)
    for fault in faults:
        by_writing[fault.problem, fault.reference.written].append(fault)
    by_url: dict[tuple[str, str], list[Fault]] = defaultdict(list)
    for (problem, written), alike in by_writing.items():
        urls = len({fault.url for fault in alike})
        if urls >= _TEMPLATE_PAGES and _is_template(alike, pages):
            detail = f"it leads to {urls:,} URLs, such as {alike[0].url}, where {alike[0].detail}"
            yield _row([alike[0]._replace(url=written, detail=detail), *alike[1:]], pages)
        else:
            for fault in alike:
                by_url[problem, fault.url].append(fault)

    # A button, such as "Print", has a URL for each page.
    by_text: dict[tuple[str, ...], list[Fault]] = defaultdict(list)
    for first, *_ in by_url.values():
        by_text[first.problem, *first.reference.texts].append(first)
    buttons = {
        key
        for key, alike in by_text.items()
        if len(key) > 1 and len(alike) >= _TEMPLATE_PAGES and _is_template(alike, pages)
    }
    for same in by_url.values():
        yield _row(same, pages, is_button=(same[0].problem, *same[0].reference.texts) in buttons)


def _row(faults: Sequence[Fault], pages: Sequence[Decision], *, is_button: bool = False) -> Problem:
    first = faults[0]
    texts = dict.fromkeys(text for fault in faults for text in fault.reference.texts)
    return Problem(
        problem=first.problem,
        severity="warning" if _is_fallback(first) else severity_of(first.problem),
        url=first.url,
        found_on=[pages[number].url for number in sorted(_holders(faults))],
        detail=first.detail,
        text=" | ".join(list(texts)[:MOST_TEXTS]),
        in_template=is_button or _is_template(faults, pages),
        redirects=list(first.redirects),
    )


def _holders(faults: Sequence[Fault]) -> set[int]:
    return {number for fault in faults for number in fault.reference.pages}


def _is_fallback(fault: Fault) -> bool:
    """A stylesheet names it only for browsers that nobody uses any more."""
    is_svg_font = fault.reference.role == "font" and path_of(fault.reference.url).endswith(".svg")
    is_loaded = fault.reference.role not in ("link", "file") and fault.problem.startswith("broken")
    return is_loaded and (is_svg_font or bool(_FOR_OLD_BROWSERS.search(fault.url)))


def _is_template(faults: Sequence[Fault], pages: Sequence[Decision]) -> bool:
    holders = [pages[number] for number in _holders(faults)]
    is_in_margin = all(fault.reference.is_in_margin for fault in faults)
    if len(holders) < _TEMPLATE_PAGES:
        return False
    # What stands on each page of one list, and on no article, is that list's.
    is_one_list = len({_NUMBERS.sub("", page.url) for page in holders}) == 1
    is_of_lists = all(page.kind == "listing" for page in holders)
    if (is_one_list or is_of_lists) and len(holders) < len(pages) - 1:
        return False
    return is_in_margin or len(holders) > len(pages) / 2
