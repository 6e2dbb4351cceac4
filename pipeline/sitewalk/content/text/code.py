"""Code listings, however they are marked up, as one `pre` each and without line numbers."""

import re
from collections.abc import Mapping
from functools import lru_cache

from selectolax.lexbor import LexborNode

from sitewalk.content.text.element import Element

_VERBATIM = ("pre", "xmp", "listing")
MAY_BE_CODE = frozenset({*_VERBATIM, "table", "code", "div"})
_LINES = ("div", "p", "li", "tr", "pre")
_IN_A_LINE = ("span", "code", "br", "font", "b", "i", "a")
_SPEAKS_OF_CODE = re.compile(
    r"(?<![a-z])(?:code|codeblock|codehilite|sourcecode|syntaxhighlighter|hljs|monospace|linenos?)(?![a-z])"
    r"|highlight(?:table)?(?:\s|$)",
    re.I,
)
_LANGUAGE = re.compile(r"\b(?:language-|lang-|highlight-(?:source-)?|brush: ?)([\w+#]+)")
_NO_LANGUAGE = ("none", "default", "text", "plaintext", "auto")
_LINE_NUMBER = re.compile(r"\b(?:linenos?|line-?number|lnt?|gutter)(?:\s|$)")
_NUMBERS = re.compile(r"[\d\s]*")
_MORE_THAN_TEXT = re.compile(r"<(?!/|(?:span|code|a|b|i|em|strong)[ >])|line-?n|\blnt?\b|gutter")
_SOURCE_BREAK = re.compile(r"\n[ \t\n]*")


def code_block(node: LexborNode, tag: str, attrs: Mapping[str, str | None]) -> Element | None:
    """A `pre` element that holds the code, if `node` is a listing."""
    if tag == "table":
        parts = _cells_beside_line_numbers(node)
    elif tag == "code" or (tag == "div" and _speaks_of_code(attrs)):
        parts = [node] if _is_in_lines(node) else []
    else:
        parts = [node] if tag in _VERBATIM else []
    if not parts:
        return None
    parent = node.parent
    around = (parts[0].css_first("code"), node, parent, parent and parent.parent)
    named = _LANGUAGE.search(" ".join(n.attrs.sget("class") for n in around if n))
    language = named[1] if named and named[1] not in _NO_LANGUAGE else ""
    code = "\n".join(map(_lines, parts)).strip("\n")
    return Element("pre", {**attrs, "lang": language}, [code])


def _speaks_of_code(attrs: Mapping[str, str | None]) -> bool:
    return bool(attrs) and _names_code(f"{attrs.get('class')} {attrs.get('style')}")


@lru_cache(maxsize=1024)
def _names_code(class_and_style: str) -> bool:
    return _SPEAKS_OF_CODE.search(class_and_style) is not None


def _is_in_lines(node: LexborNode) -> bool:
    """Whether it holds only lines: a `div` for each, or `br` between them."""
    tags = [child.tag for child in node.iter() if child.is_element_node]
    if tags.count("div") < 2 and "br" not in tags:
        return False
    inner = (inner.tag for child in node.iter() for inner in child.iter() if inner.is_element_node)
    return all(tag in ("div", *_IN_A_LINE) for tag in tags) and all(t in _IN_A_LINE for t in inner)


def _cells_beside_line_numbers(table: LexborNode) -> list[LexborNode]:
    rows = []
    for row in (list(r.iter()) for part in table.iter() for r in part.iter() if r.tag == "tr"):
        if len(row) != 2 or not _NUMBERS.fullmatch(row[0].text()) or row[0].css_first("table"):
            return []
        rows.append(row)
    gutter = " ".join(row[0].text(separator=" ") for row in rows)
    cells = [row[1] for row in rows]
    if not cells or cells[0].css_first("table"):
        return []
    # A numbered list of things is a table too, so a row for each line needs a further sign.
    is_code = (
        (len(rows) == 1 and len(gutter.split()) > 1)
        or any(_speaks_of_code(node.attributes) for node in (table, *rows[0]))
        or (gutter.strip() and cells[0].css_first("pre"))
        or (gutter.strip() and any(cell.text().startswith("\xa0\xa0") for cell in cells))
    )
    return cells if is_code else []


def _lines(root: LexborNode) -> str:
    if root.tag == "pre" and not _MORE_THAN_TEXT.search(root.inner_html or ""):
        return _trimmed(root.text())  # Only for speed: highlighted code has thousands of nodes.
    is_verbatim = root.tag in _VERBATIM or root.css_first("pre") is not None
    parts = ["\n"]
    waiting: list[LexborNode | None] = [*reversed(list(root.iter(include_text=True)))]
    while waiting:
        node = waiting.pop()  # None is the end of a line's element.
        if (node is None or node.tag in _LINES) and not parts[-1].endswith("\n"):
            parts.append("\n")
        if node is None:
            continue
        if node.tag == "br":
            parts.append("\n")
        elif text := node.text_content:
            beside = (node.prev and node.prev.tag, node.next and node.next.tag)
            if text.strip(" \t\n") or not any(tag in _LINES for tag in beside):
                parts += filter(None, [text if is_verbatim else _SOURCE_BREAK.sub("", text)])
        elif node.is_element_node and not _is_beside_the_code(node):
            waiting += [None] * (node.tag in _LINES) + list(node.iter(include_text=True))[::-1]
    return _trimmed("".join(parts))


def _trimmed(code: str) -> str:
    lines = code.replace("\xa0", " ").split("\n")
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def _is_beside_the_code(node: LexborNode) -> bool:
    if node.tag in ("button", "script", "style", "svg"):
        return True
    return bool(_LINE_NUMBER.search(node.attrs.sget("class")) and _NUMBERS.fullmatch(node.text()))
