"""Where an article begins and ends, as trafilatura sees it.

Its own text is not used, since that loses headings, code and tables. It is shown the page without
the template, so that a new sidebar cannot change its mind.
"""

import re
import warnings
from collections.abc import Collection
from html import escape

from sitewalk.content.plain import without_controls
from sitewalk.content.text.element import Element

_WORD = re.compile(r"\w+")
_TELLING = ("class", "id", "itemprop", "role", "href")


def trim_ends(body: Element, page: Element, sure: Collection[Element]) -> None:
    """Drops the lines of `body` beyond the ends of the article in `page`, but none of `sure`."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")  # From a downloader that we never use.
        from trafilatura import extract

    html = without_controls(f"<html><body>{_html(page)}</body></html>")
    article = _runs(extract(html, fast=True, include_comments=False) or "")
    lines = [element for element in body.blocks() if element.is_line]
    runs = (_runs(line.text()) for line in lines)
    found = [n for n, own in enumerate(runs) if 2 * len(own & article) > len(own)]
    if found:
        beyond = {*lines[: found[0]], *lines[found[-1] + 1 :]}
        body.prune(
            lambda line: line in beyond and line not in sure and not line.is_own, blocks=True
        )


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _html(element: Element) -> str:
    attributes = "".join(f' {n}="{escape(element.get(n))}"' for n in _TELLING if n in element.attrs)
    inner = "".join(escape(c) if isinstance(c, str) else _html(c) for c in element.children)
    return f"<{element.tag}{attributes}>{inner}</{element.tag}>" if inner else " "
