"""An application's "no such page", which comes with status 200 and under the page's own title."""

import re

from sitewalk.web.page import Page

_THING = "(?:page|topic|article|post|product|item|thread|file|document|entry|ticket|user|forum)"
_NO_SUCH_PAGE = re.compile(
    rf"\b(?:this|that|the|the requested) {_THING} (?:you (?:\w+ ){{1,4}})?"
    r"(?:does ?n.t exist|does not exist|(?:could|can) ?n.t be found|was not found|no longer exists)"
    r"|\bno such page\b|\bpage not found\b|there is currently no text in this page"
    r"|\b(?:diese seite|dieses thema|der artikel) existiert (?:noch )?nicht|seite nicht gefunden"
    r"|\bcette page n.existe pas|\b(?:esta página|este tema) no existe|questa pagina non esiste"
    r"|(?:эта|такая) страница (?:ещё )?не существует|страница не найдена|页面不存在|主题尚不存在",
    re.I,
)
# Manuals quote these in their lists of errors, so they count only as a page's main heading.
_NO_SUCH_THING = re.compile(rf"\b(?:no such {_THING}|{_THING} not found)\W*$", re.I)
_MOST_WRITTEN = 2_200
_MOST_PROSE = 360
_HEADING_CHARS = 160


def says_it_is_missing(page: Page) -> bool:
    """In a heading or as nearly all that it says. A longer page is help about such errors."""
    if sum(block.size - block.linked for block in page.blocks) > _MOST_WRITTEN:
        return False
    if (prose := sum(map(len, page.prose()))) > _MOST_PROSE:
        return False
    headings = [page.emphasis.get(tag, "")[:_HEADING_CHARS] for tag in ("h1", "h2")]
    if any(map(_NO_SUCH_PAGE.search, headings)) or _NO_SUCH_THING.search(headings[0]):
        return True
    found = prose <= _MOST_PROSE / 2 and _NO_SUCH_PAGE.search(page.text[:3_000])
    return bool(found and not any(found[0] in anchor for anchor in page.links.values()))
