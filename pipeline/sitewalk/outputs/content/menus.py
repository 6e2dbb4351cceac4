"""Finds a page's furniture: what is marked as such, and the links that a site repeats."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

_UNSEEN = [
    *("script", "style", "template", "svg", "noscript", "iframe", "noembed", "annotation"),
    *("select", "textarea", "datalist", "dialog", "title"),
]
_MARKED = (
    "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog],"
    " [role=menu], [role=menubar], :is(a, i, span)[aria-hidden=true],"
    " :is(header, footer, aside):not(:is(main, [role=main], article, section) *)"
)
_BLOCKS = "div, ul, ol, dl, p, table, tr, td, center, section, header, footer, aside, address"
_MENU_NAME = re.compile(
    r"(?:\b|_)(?:(?:main|top|sub|side|site)?(?:menu|nav)(?:bar|igation)?|sidebar|breadcrumbs?"
    r"|aside|footer|pagination|pager|skip)(?:\b|_)",
    re.I,
)
_FEWEST_REPEATS = 3


def parse(markup: str) -> LexborHTMLParser:
    tree = LexborHTMLParser(markup)
    tree.strip_tags(_UNSEEN, recursive=True)
    return tree


def letters(node: LexborNode) -> str:
    return "".join(node.text().split())


def repeated_menus(markups: Sequence[str]) -> frozenset[str]:
    """The text of each block of links or controls that stands on half of these pages or more."""
    pages: Counter[str] = Counter()
    for markup in markups:
        if body := parse(markup).body:
            pages.update({letters(node) for node in body.css(_BLOCKS) if _may_be_menu(node)})
    enough = max(_FEWEST_REPEATS, len(markups) / 2)
    return frozenset(text for text, count in pages.items() if text and count >= enough)


def drop_furniture(root: LexborNode, menus: Container[str]) -> None:
    doomed = [
        node
        for node in root.css(_BLOCKS)
        if (letters(node) in menus and _may_be_menu(node))
        or (_is_named_as_menu(node) and _is_mostly_links(node))
    ]
    whole = len(letters(root))
    # An unclosed <nav> or <header> swallows the page, so one that holds most of it must be links.
    doomed += [n for n in root.css(_MARKED) if len(letters(n)) < whole / 2 or _is_mostly_links(n)]
    _remove(node for node in doomed if node.mem_id != root.mem_id and not _holds_content(node))


def _may_be_menu(node: LexborNode) -> bool:
    return node.css_first("a[href], input") is not None or _is_named_as_menu(node)


def _is_mostly_links(node: LexborNode) -> bool:
    return 2 * sum(len(letters(link)) for link in node.css("a[href]")) >= len(letters(node))


def _is_named_as_menu(node: LexborNode) -> bool:
    # An id is often made from a heading, as in "the-file-menu", so only a short one counts.
    name = node.attrs.sget("id")
    name = name if node.tag != "section" and name.count("-") < 2 else ""
    return _MENU_NAME.search(f"{node.tag} {name} {node.attrs.sget('class')}") is not None


def _holds_content(node: LexborNode) -> bool:
    """Code, or the page's own heading. A heading that is a link is the site's name."""
    headings = (h for h in node.css("h1") if not _is_mostly_links(h))
    return any(map(letters, headings)) or node.css_first("pre") is not None


def _remove(nodes: Iterable[LexborNode]) -> None:
    for node in list(nodes):
        node.decompose(recursive=False)
