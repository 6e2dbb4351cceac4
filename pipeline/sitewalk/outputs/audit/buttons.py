"""Links that software writes on page after page, such as "Edit", to URLs that a crawl skips.

They repeat their words. A link that names its target, as a person's does, is like no other.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from zlib import crc32

from sitewalk.outputs.audit.references import Reference
from sitewalk.outputs.view import SiteView
from sitewalk.web.fetch import Outcome
from sitewalk.web.globs import matches

_FEWEST = 5


def skipped_buttons(view: SiteView, references: Iterable[Reference]) -> Iterator[list[str]]:
    """The skipped URLs of each pattern and wording, in an order that spreads a sample."""
    utilities = [each.pattern for each in view.site.patterns if each.kind == "utility"]
    wordings: dict[str, frozenset[str]] = defaultdict(frozenset)
    for reference in references:
        if reference.target and _is_skipped(view, reference.target):
            wordings[reference.target] |= _wording(reference)
    groups: dict[tuple[str, frozenset[str]], list[str]] = defaultdict(list)
    for url in sorted(wordings, key=lambda url: (crc32(url.encode()), url)):
        if "?" in url or any(matches(pattern, url) for pattern in utilities):
            groups[view.decisions[url].reason, wordings[url]].append(url)
    yield from groups.values()


def empty_lists(
    view: SiteView, references: Iterable[Reference], status_of: Callable[[str], int | None]
) -> set[str]:
    """Where one button works on some pages and answers 404 on many, its list is likely empty."""
    by_wording: dict[frozenset[str], set[str]] = defaultdict(set)
    for reference in references:
        if reference.target and reference.texts:
            by_wording[_wording(reference)].add(reference.target)

    def is_generated(url: str) -> bool:
        return _is_skipped(view, url) or any(matches(p.pattern, url) for p in view.site.patterns)

    found: set[str] = set()
    for urls in by_wording.values():
        missing = [url for url in urls if status_of(url) == 404 and is_generated(url)]
        if len(missing) >= _FEWEST and any(status_of(u) == 200 and is_generated(u) for u in urls):
            found.update(missing)
    return found


def _is_skipped(view: SiteView, url: str) -> bool:
    return url in view.decisions and view.decisions[url].outcome is Outcome.SKIPPED


def _wording(reference: Reference) -> frozenset[str]:
    return frozenset(re.sub(r"\d+", "", text) for text in reference.texts)
