"""A text file as HTML."""

import re
from html import escape

from sitewalk.web.limits import UnreadableError

_LAID_OUT = re.compile(r"^[ \t]+\S|\S(?: {3}|\t)", re.M)
_UNDERLINED = re.compile(r"(?:[=*#-]{3,}\n)?(.+)\n([=*#~^-])\2{2,}")


def text_as_html(text: str) -> str:
    if "\0" in text:
        raise UnreadableError("it is sent as plain text, but is binary")
    lines = "\n".join(line.rstrip() for line in text.splitlines())
    paragraphs = filter(None, re.split(r"\n{2,}", lines.strip("\n")))
    html = "".join(map(_paragraph, paragraphs)).replace("</pre><pre>", "\n\n")
    return f"<main>{html}</main>"


def _paragraph(text: str) -> str:
    if heading := _UNDERLINED.fullmatch(text):
        tag = "h1" if heading[2] in "=*#" else "h2"
        return f"<{tag}>{escape(heading[1])}</{tag}>"
    if _LAID_OUT.search(text):
        return f"<pre>{escape(text)}</pre>"
    return "<p>" + escape(text).replace("\n", "<br>") + "</p>"
