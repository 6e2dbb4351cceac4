"""What is done before parsing, so that a page takes time and memory in line with its size.

An HTML parser needs the square of a page's depth, of a tag's attributes, and of the formatting
tags that are never closed, since it opens them all again in each new paragraph.
"""

import re
from collections import Counter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from sitewalk.web.limits import MAX_ATTRIBUTES, MAX_NESTING, MAX_TAGS, UnreadableError

_FORMATTING = re.compile(r"<(/?)(b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>]")
_ATTRIBUTE = r"""[\s/]*+[^\s/<>][^\s/<>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+"""
_CROWDED_TAG = re.compile(
    rf"<(?:(?=[a-z])(?:([^\s/<>]++(?:{_ATTRIBUTE}){{{MAX_ATTRIBUTES + 1}}})"
    r"|(script|style|textarea)\b(?:[^<]++|<(?!/\2))*+)|!--(?:[^-]++|-(?!->))*+)",
    re.I | re.A,
)
_LONG_TAG = re.compile(rf"<[^>]{{{2 * MAX_ATTRIBUTES}}}")
_SLICE = re.compile(r"(?:[^<]*+<){2000}[^<]*+|.+", re.S)
_HARMLESS_TAGS = 20_000  # Fewer parse quickly however they nest.
_HARMLESS_COPIES = 1_000_000


def tamed(markup: str) -> str:
    """The markup to parse. Raises UnreadableError for a page past the limits."""
    tags = markup.count("<")
    if tags > MAX_TAGS:
        raise UnreadableError(f"it has more than {MAX_TAGS:,} tags")
    may_be_crowded = _LONG_TAG.search(markup) or markup.count(">") != tags
    if may_be_crowded and any(found[1] for found in _CROWDED_TAG.finditer(markup)):
        raise UnreadableError(f"one of its tags has more than {MAX_ATTRIBUTES:,} attributes")
    markup = without_unclosed_formatting(markup, tags)
    if tags > _HARMLESS_TAGS:
        _refuse_depth(markup)
    return markup


def without_unclosed_formatting(markup: str, tags: int | None = None) -> str:
    """Drops each kind of tag, such as <font>, that the page keeps opening and does not close."""
    tags = tags or markup.count("<")
    if tags**2 < _HARMLESS_COPIES or (tags - 2 * markup.count("</")) * tags < _HARMLESS_COPIES:
        return markup
    now_open: Counter[str] = Counter()
    most_open: Counter[str] = Counter()
    for closing, name in _FORMATTING.findall(markup.lower()):
        now_open[name] = max(0, now_open[name] + (-1 if closing else 1))
        most_open[name] = max(most_open[name], now_open[name])
    names = "|".join(name for name, count in most_open.items() if count > 3)
    if not names or most_open.total() * tags < _HARMLESS_COPIES:
        return markup
    start_tag = rf"""<(?:{names})(?=[\s/>])(?:="[^"]*+"|='[^']*+'|[^>])*+>?"""
    return re.sub(start_tag, "", markup, flags=re.I | re.A)


def _refuse_depth(markup: str) -> None:
    """Parses a slice at a time, since only a parser knows which tags close by themselves."""
    still_open = ""
    # A template may stand anywhere, so one marks the end. The page's own would hide their content.
    for piece in _SLICE.findall(markup.lower().replace("template", "object")):
        marked = f"{still_open}{piece}<template>"
        tree = LexborHTMLParser(marked, options=LexborDocumentOptions.WO_EVENTS)
        node = tree.css_first("template")
        if node is None:  # The slice ends inside a script, a comment or the like.
            node = tree.root
            while node and node.last_child:
                node = node.last_child
        names = []
        while node and (node := node.parent) and node.is_element_node:
            names.append(node.tag)
        if len(names) > MAX_NESTING:
            raise UnreadableError(f"its tags nest more than {MAX_NESTING:,} deep")
        still_open = "".join(f"<{name}>" for name in reversed(names))
