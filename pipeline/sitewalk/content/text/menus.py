"""Finds a page's furniture: what is marked as such, and the links that a site repeats."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

_UNSEEN = [
    *("script", "style", "template", "svg", "noscript", "iframe", "noembed", "annotation"),
    *("select", "textarea", "datalist", "dialog", "title"),
]
_MARKED = (
    "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog],"
    " [role=menu], [role=menubar], :is(a, i, span)[aria-hidden=true]"
)
_FRAME = "header, footer, aside"
_ARTICLE = {"main", "article", "section"}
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


def prose(node: LexborNode) -> int:
    """How many of the node's letters are in no link."""
    return len(letters(node)) - sum(len(letters(link)) for link in node.css("a[href]"))


def lies_in(node: LexborNode, kinds: Container[str]) -> bool:
    """Whether an element around `node` has one of these tags or roles."""
    above = node.parent
    while above and above.tag != "body":
        if above.tag in kinds or above.attrs.get("role") in kinds:
            return True
        above = above.parent
    return False


def repeated_menus(markups: Sequence[str]) -> frozenset[str]:
    """A mark for each block of links or controls that stands on half of these pages or more."""
    pages: Counter[str] = Counter()
    for markup in markups:
        if body := parse(markup).body:
            pages.update({_mark(node) for node in body.css(_BLOCKS) if _may_be_menu(node)})
    enough = max(_FEWEST_REPEATS, len(markups) / 2)
    return frozenset(mark for mark, count in pages.items() if count >= enough)


def drop_furniture(root: LexborNode, menus: Container[str]) -> None:
    blocks = root.css(_BLOCKS)
    repeated = [node for node in blocks if _mark(node) in menus and _may_be_menu(node)]
    doomed = [node for node in blocks if _is_named_as_menu(node) and _is_mostly_links(node)]
    marked = root.css(_MARKED) + [node for node in root.css(_FRAME) if not lies_in(node, _ARTICLE)]
    # An unclosed <nav> or <header> swallows the page, so one that holds most of it must be links.
    half = len(letters(root)) / 2
    doomed += [node for node in marked if len(letters(node)) < half or _is_mostly_links(node)]
    for node in repeated + [node for node in doomed if not _holds_content(node)]:
        node.decompose(recursive=False)


def _mark(node: LexborNode) -> str:
    return f"{node.tag} {node.attrs.sget('class').partition(' ')[0]} {letters(node)}"


def _may_be_menu(node: LexborNode) -> bool:
    has_controls = node.css_first("a[href], input") is not None
    return (has_controls or _is_named_as_menu(node)) and bool(letters(node))


def _is_mostly_links(node: LexborNode) -> bool:
    return 2 * prose(node) <= len(letters(node))


def _is_named_as_menu(node: LexborNode) -> bool:
    # An id is often made from a heading, as in "the-file-menu", so only a short one counts.
    name = node.attrs.sget("id")
    name = name if node.tag != "section" and name.count("-") < 2 else ""
    names = f"{node.tag} {name} {node.attrs.sget('class')}"
    return "footnote" not in names and _MENU_NAME.search(names) is not None


def _holds_content(node: LexborNode) -> bool:
    """Code, the main element or the page's heading. One that is a link is the site's name."""
    headings = (h for h in node.css("h1") if not _is_mostly_links(h))
    return any(map(letters, headings)) or node.css_first("pre, main, [role=main]") is not None
