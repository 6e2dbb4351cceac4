"""Finds the element that holds a page's own content."""

import re
import warnings
from collections.abc import Container

from selectolax.lexbor import LexborNode

from sitewalk.content.text.markdown import to_markdown
from sitewalk.content.text.menus import drop_furniture, letters, lies_in, parse, prose
from sitewalk.web.urls import try_normalize

_SHORT = 500
_MOST_OF_THE_PAGE = 0.7
_WORD = re.compile(r"\w+")


def main_text(markup: str, url: str, menus: Container[str] = ()) -> str:
    """Markdown of the main content, or of the whole page where nothing else is left."""
    tree = parse(markup)
    base = tree.css_first("base[href]")
    url = (base and try_normalize(base.attrs.sget("href"), url)) or url
    if tree.body is None:
        return ""
    drop_furniture(tree.body, menus)
    text = to_markdown(_marked_main(tree.body) or _article_in(tree.body), url)
    return text or to_markdown(parse(markup).body or tree.body, url)


def _marked_main(body: LexborNode) -> LexborNode | None:
    """Some templates mark only a banner as main, and put the article after it."""
    main = max(body.css("main, [role=main]"), key=lambda node: len(letters(node)), default=None)
    if main is None or not letters(main):
        return None
    is_heading_outside = any(
        prose(h) and not lies_in(h, {"header", "main"}) for h in body.css("h1")
    )
    is_prose_outside = prose(body) - prose(main) > max(_SHORT / 2, len(letters(main)))
    return None if is_heading_outside or is_prose_outside else main


def _article_in(body: LexborNode) -> LexborNode:
    """The innermost element that holds all that trafilatura takes for the article.

    Its own Markdown is not used: it drops headings and lists of links, and flattens short pages.
    """
    size = len(letters(body))
    if size < _SHORT:
        return body
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")  # From a downloader that we never use.
        from trafilatura import extract

    article = set(_WORD.findall(extract(body.html, fast=True, favor_recall=True) or ""))
    article &= _words(body)
    essentials = "h1, pre" if body.css_first("h1") else "h2, pre"

    def holds_it(node: LexborNode) -> bool:
        return (
            node.tag in ("div", "article", "section", "table", "tbody", "tr", "td", "form")
            and len(letters(node)) >= _MOST_OF_THE_PAGE * size
            and len(node.css(essentials)) == len(body.css(essentials))
            and article <= _words(node)
        )

    root = body
    while article and (inner := next(filter(holds_it, root.iter()), None)):
        root = inner
    return root


def _words(node: LexborNode) -> set[str]:
    return set(_WORD.findall(node.text(separator=" ")))
