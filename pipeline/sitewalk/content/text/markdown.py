"""HTML to CommonMark, with tables. Nothing is dropped, and the page's text stays text."""

import re
from itertools import groupby
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from sitewalk.content.plain import without_controls
from sitewalk.web.urls import join

_DEEPEST = 200  # Tags that were never closed can nest deeper than Python recurses.
_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_CODE = {"code", "kbd", "samp", "tt"}
_CONTAINERS = {
    *("address", "article", "aside", "body", "button", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr"),
    *("legend", "li", "main", "nav", "p", "section", "summary", "td", "th", "tr"),
}
_SPECIAL = re.compile(r"[\\`*\[\]]|<(?=\S|$)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_STARTS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[#>=~|+-]))", re.M)
_LANGUAGE = re.compile(r"\b(?:language|lang|highlight)-([\w+#]+)")
_SPACES = re.compile(r"\s+")


class _Block(str):
    """Finished Markdown that stands on lines of its own. Any other piece is inline."""


def to_markdown(root: LexborNode, base: str) -> str:
    return "\n\n".join(_blocks(_render(root, base, 0)))


def _render(node: LexborNode, base: str, depth: int) -> list[str]:
    tag = node.tag or ""
    if node.is_text_node or depth > _DEEPEST:
        return [_escaped(node.text(separator=" " if depth > _DEEPEST else ""))]
    if tag == "br":
        return ["\n"]
    if tag == "img":
        alt, source = _escaped(node.attrs.sget("alt")).strip(), _target(node, "src", base)
        return [f"![{alt}]({source})" if alt and source else alt]
    if tag == "pre":
        return _code_block(node)
    if tag in _CODE and not node.css_first("pre, br, p, div, a[href]"):
        return _code_span(_SPACES.sub(" ", without_controls(node.text())))
    if tag in ("ul", "ol"):
        return _list(node, base, depth)
    if tag == "table":
        return _table(node, base, depth)

    pieces = _children(node, base, depth)
    if tag == "a":
        return _link(pieces, node, base)
    if tag in _HEADINGS and (blocks := _blocks(pieces)):
        if blocks[0].startswith("```"):
            return blocks
        title = re.sub(r"^(\d+)\\(?=[.)])", r"\1", _one_line(blocks[:1]))  # No list starts here.
        return [_Block(f"{_HEADINGS[tag]} {title}"), *blocks[1:]]
    if tag == "blockquote" and (blocks := _blocks(pieces)):
        return [_Block("> " + "\n\n".join(blocks).replace("\n", "\n> "))]
    if tag in _CONTAINERS:
        return [_Block(), *_blocks(pieces)]
    if tag in _EMPHASIS and _is_inline(pieces):
        return _wrapped(_joined(pieces), _EMPHASIS[tag], _EMPHASIS[tag])
    return pieces


def _children(node: LexborNode, base: str, depth: int) -> list[str]:
    return [piece for c in node.iter(include_text=True) for piece in _render(c, base, depth + 1)]


def _blocks(pieces: list[str]) -> list[str]:
    """Each run of inline pieces becomes a paragraph."""
    blocks: list[str] = []
    for is_block, run in groupby(pieces, key=lambda piece: isinstance(piece, _Block)):
        if is_block:
            blocks += run
        else:
            lines = (" ".join(line.split()) for line in _joined(list(run)).split("\n"))
            paragraph = "  \n".join(filter(None, lines))
            blocks.append(_Block(_STARTS_A_BLOCK.sub(r"\g<0>\\", paragraph)))
    return [block for block in blocks if block]


def _joined(pieces: list[str]) -> str:
    parts = [""]
    for piece in filter(None, pieces):
        if parts[-1][-1:] + piece[0] in ("![", "``"):  # Together they would mean something else.
            parts.append(" ")
        parts.append(piece)
    return "".join(parts)


def _is_inline(pieces: list[str]) -> bool:
    return not any(isinstance(piece, _Block) for piece in pieces)


def _one_line(blocks: list[str]) -> str:
    return " ".join(" ".join(blocks).split())


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", _SPACES.sub(" ", without_controls(text)))


def _wrapped(text: str, before: str, after: str) -> list[str]:
    """Marks hug their text, so spaces at its ends go outside them."""
    if not (core := text.strip()):
        return [text]
    start = text.index(core)
    return [text[:start], before + core + after, text[start + len(core) :]]


def _target(node: LexborNode, attribute: str, base: str) -> str | None:
    reference, mark, fragment = node.attrs.sget(attribute).strip().partition("#")
    try:
        url = reference if reference.startswith("mailto:") else join(base, reference)
    except ValueError:
        return None
    if not reference or not url.startswith(("http://", "https://", "mailto:")):
        return None
    return quote(url + mark + fragment, safe="%/:?#[]@!$&'*+,;=")


def _link(pieces: list[str], node: LexborNode, base: str) -> list[str]:
    target = _target(node, "href", base)
    if target is None:
        is_permalink = "#" in node.attrs.sget("href") and node.text().strip() in ("#", "¶", "§")
        return [] if is_permalink else pieces
    if _is_inline(pieces):
        return _wrapped(_joined(pieces), "[", f"]({target})")
    blocks = _blocks(pieces)
    if blocks and (card := re.fullmatch(r"(#+ )?(.*)", blocks[0])):
        blocks[0] = _Block(f"{card[1] or ''}[{card[2]}]({target})")
    return blocks


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _code_span(code: str) -> list[str]:
    fence, pad = _fence(code, 1), " " if "`" in code else ""
    return _wrapped(code, fence + pad, pad + fence)


def _code_block(node: LexborNode) -> list[str]:
    parts: list[str] = []
    for inner in node.traverse(include_text=True):
        starts_line = inner.tag == "div" and parts and not parts[-1].endswith("\n")
        if inner.is_text_node or inner.tag == "br" or starts_line:
            parts.append(inner.text() if inner.is_text_node else "\n")
    code = without_controls("".join(parts)).strip("\n").rstrip()
    around = (node.css_first("code"), node, node.parent, node.parent and node.parent.parent)
    language = _LANGUAGE.search(" ".join(n.attrs.sget("class") for n in around if n))
    fence = _fence(code, 3)
    return [_Block(f"{fence}{language[1] if language else ''}\n{code}\n{fence}" if code else "")]


def _list(node: LexborNode, base: str, depth: int) -> list[str]:
    start = node.attrs.sget("start")
    first = int(start) if start.isdecimal() and len(start) < 9 else 1
    items: list[str] = []
    for child in node.iter(include_text=True):
        if blocks := _blocks(_render(child, base, depth + 1)):
            marker = f"{first + len(items)}. " if node.tag == "ol" else "- "
            text = "".join(("\n" if b.startswith("- ") else "\n\n") + b for b in blocks).lstrip()
            items.append(marker + re.sub(r"\n(?!\n)", "\n" + " " * len(marker), text))
    return [_Block("\n".join(items))]


def _table(node: LexborNode, base: str, depth: int) -> list[str]:
    """A table that lays out a page, or holds lists or code, becomes its contents in order."""
    groups = [group for group in node.iter() if group.tag != "caption"]
    rows = [
        [_blocks(_render(cell, base, depth + 3)) for cell in row.iter()]
        for group in groups
        for row in group.iter()
        if row.tag == "tr"
    ]
    captions = (c for c in node.iter() if c.tag == "caption")
    caption = _blocks([piece for c in captions for piece in _render(c, base, depth + 1)])
    blocks = [block for row in rows for cell in row for block in cell]
    width = max(map(len, rows), default=0)
    is_layout = any(block.startswith(("#", "- ", "1. ", "```", "|", ">")) for block in blocks)
    if is_layout or not blocks or width < 2 or len(rows) < 2:
        return [_Block(), *caption, *blocks]
    cells = [[_one_line(cell).replace("|", "\\|") for cell in row] for row in rows]
    lines = [cells[0] + [""] * (width - len(cells[0])), ["---"] * width, *cells[1:]]
    return [*caption, _Block("\n".join(f"| {' | '.join(line)} |" for line in lines))]
