"""XHTML, respelt so that an HTML parser builds the tree that an XML parser would."""

import html
import re

_VOID = b"area|base|basefont|br|col|embed|frame|hr|img|input|link|meta|param|source|track|wbr"
_DIFFERENT = re.compile(
    rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)"
    rb"|<(?P<raw>script|style)\b[^<>]*(?<!/)>.*?(?:</(?P=raw)|\Z)"
    rb"|(?P<tag><(?!(?:" + _VOID + rb""")[\s/])(?P<name>[\w:-]++)"""
    rb"""(?:[^<>"'/]++|"[^"<]*+"|'[^'<]*+')*+)/>""",
    re.S,
)


def as_html(xhtml: bytes) -> bytes:
    """To HTML, `<title/>` opens a title that swallows the page, and CDATA is a comment."""
    return _DIFFERENT.sub(_respelt, xhtml)


def _respelt(found: re.Match[bytes]) -> bytes:
    if found["tag"]:
        return b"%s></%s>" % (found["tag"], found["name"])
    if found["text"] is not None:
        return html.escape(found["text"].decode("latin-1"), quote=False).encode("latin-1")
    return found[0]
