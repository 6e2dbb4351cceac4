"""Which of a crawl's pages are shown in a browser.

A page that suggests a need is a sample of its layout. Where samples gain text, or keep gaining
links, the whole layout is rendered. Where they gain nothing, it is left. Samples are noted in the
walk's order and keep their result, so neither the network nor a resume changes the choice.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sitewalk.options import CrawlOptions
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.responses import is_for_robots
from sitewalk.web.scripts.scripting import Need
from sitewalk.web.urls import origin

_SAMPLES = 2
_MOST_IN_VAIN = 12
"""Of all layouts together, for a site whose every page has scripts of its own."""
_ASKS = 2  # Another crawl's request for the same URL may answer the first.
_FEW_SHELLS = 2
_LINKS_OF_AN_INDEX = 20
_TURNED_OFF = "Crawl again without --no-render to render them."


class Lacks(NamedTuple):
    needs_render: bool
    warnings: list[str]


class Rendering:
    """Unless `is_whole`, the crawl only wants a topic, which a home page with text gives."""

    def __init__(self, options: CrawlOptions, *, is_whole: bool) -> None:
        self.trouble = _TURNED_OFF if options.no_render else None
        """Why there is no browser, with the remedy."""
        self._renders_all, self.is_whole = options.render, is_whole
        self._has_landed = False
        self._asked: Counter[str] = Counter()
        self._in_vain: Counter[int] = Counter()
        self._with_new_links: Counter[int] = Counter()
        self._proven: set[int] = set()
        self._links: set[str] = set()
        self._unrendered: dict[str, tuple[Need, str]] = {}
        self._obstacles: dict[int, str] = {}

    def is_due(self, fetch: Fetch) -> bool:
        """Whether it is to be rendered whatever the answers before it bring. Any time will do."""
        if not self._may_render(fetch):
            return False
        if self._renders_all or fetch.url in self._asked:
            return True
        is_proven = fetch.scripting.layout in self._proven and _need(fetch) is not None
        return is_proven or (not self._has_landed and self._is_sample(fetch))

    def asks_again(self, fetch: Fetch) -> bool:
        """Whether to ask for the URL once more, rendered. It is the walk's next, or `is_due`."""
        is_wanted = self.is_due(fetch) or (self._may_render(fetch) and self._is_sample(fetch))
        if is_wanted and self._asked[fetch.url] < _ASKS:
            self._asked[fetch.url] += 1
            return True
        return False

    def is_lacking(self, stored: Fetch) -> bool:
        """Whether an earlier run's answer will not do."""
        return self.is_due(stored) or bool(stored.scripting.obstacle and not self.trouble)

    def recall(self, stored: Fetch) -> None:
        """A page that was rendered is rendered again, or a refresh would compare unlike things."""
        if stored.is_rendered and (stored.scripting.need or not stored.scripting.is_tried):
            self._asked.setdefault(stored.url, 0)

    def note(self, fetch: Fetch) -> bool:
        """Take the walk's next answer. True if more of those to come are now due."""
        url, scripting, need = fetch.url, fetch.scripting, _need(fetch)
        self._asked.pop(url, None)
        layout, is_proven = scripting.layout, scripting.layout in self._proven
        if scripting.obstacle and not (is_proven or scripting.added_links):
            self._obstacles.setdefault(layout, scripting.obstacle)
        if need and (why := self._why_left(fetch)):
            self._unrendered[url] = need, why
        self._has_landed |= fetch.page is not None and not fetch.page.forwards_to
        if not (need and scripting.is_tried) or is_proven or fetch.page is None:
            return False
        has_new_links = not self._links.issuperset(scripting.added_links)
        self._links.update(scripting.added_links)
        self._with_new_links[layout] += has_new_links
        is_an_app = need == "text" and has_new_links
        if scripting.added_text or is_an_app or self._with_new_links[layout] > _SAMPLES:
            self._proven.add(layout)
            return True
        self._in_vain[layout] += not has_new_links
        return False

    def lacks(self, home: str, is_own: Callable[[str], bool]) -> Lacks:
        """A few lone pages, such as a search, are named. More mean that the site was not seen."""
        left = {url: need for url, (need, _) in self._unrendered.items() if is_own(url)}
        shells = sum(need == "text" for need in left.values())
        needs_render = left.get(home) in ("text", "links") or shells > _FEW_SHELLS
        warnings = []
        if left:
            first = next(iter(left))
            warnings.append(
                f"Pages whose scripts may hold text or links that were not read: {len(left):,}, "
                f"such as {first}. {self._unrendered[first][1]}"
            )
        return Lacks(needs_render, warnings)

    def _why_left(self, fetch: Fetch) -> str | None:
        scripting = fetch.scripting
        obstacle = scripting.obstacle
        if not (scripting.is_tried or is_for_robots(fetch.url)):
            if self._is_sample(fetch):
                return (self.trouble or "Crawl with --render.").replace("\n", " ")
            obstacle = self._obstacles.get(scripting.layout, "")
        return f"{obstacle[0].upper()}{obstacle[1:]}." if obstacle else None

    def _may_render(self, fetch: Fetch) -> bool:
        page = fetch.page
        if self.trouble or page is None or page.is_document or fetch.scripting.is_tried:
            return False
        return not fetch.is_rendered and not is_for_robots(fetch.url)

    def _is_sample(self, fetch: Fetch) -> bool:
        need = _need(fetch)
        if not self.is_whole and (need != "text" or (self._has_landed and not self._proven)):
            return False
        if need is None or is_for_robots(fetch.url):
            return False
        if need == "links" and self._has_landed and not self._links and _is_an_index(fetch):
            return False  # Should scripts write the menu, pages with fewer ways on will show it.
        in_vain = self._in_vain
        return in_vain[fetch.scripting.layout] < _SAMPLES and in_vain.total() < _MOST_IN_VAIN


def lost_rendering(earlier: Fetch, fresh: Fetch) -> Fetch | None:
    """What stands in the way, if a page that a browser drew now comes as it is served."""
    scripting = fresh.scripting
    is_unrendered = scripting.need and (scripting.obstacle or not scripting.is_tried)
    was_drawn = earlier.is_rendered and earlier.page and not earlier.scripting.obstacle
    if not (was_drawn and is_unrendered):
        return None
    detail = scripting.obstacle or "it needs a browser, as it did before"
    return Fetch(url=fresh.url, outcome=Outcome.UNREADABLE, detail=detail, wall="app-shell")


def _is_an_index(fetch: Fetch) -> bool:
    host, links = origin(fetch.url) + "/", fetch.page.neighbours() if fetch.page else ()
    return sum(url.startswith(host) for url in links) >= _LINKS_OF_AN_INDEX


def _need(fetch: Fetch) -> Need | None:
    """A store of format 2 knows only the shell."""
    is_shell = fetch.page and fetch.page.wall == "app-shell" and not fetch.is_rendered
    return fetch.scripting.need or ("text" if is_shell else None)
