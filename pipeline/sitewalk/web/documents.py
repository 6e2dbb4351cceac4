"""PDF and plain text files. Each is rewritten as HTML, and is a page like any other from there."""

import re
import subprocess
import sys
from codecs import BOM_UTF8
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from sitewalk.web.encoding import decode_html
from sitewalk.web.html import parse_page
from sitewalk.web.limits import MAX_BODY_BYTES, MB, UnreadableError
from sitewalk.web.page import Page
from sitewalk.web.urls import path_of

MAX_DOCUMENT_BYTES = 32 * MB
MAX_PDF_SECONDS = 30

_PDF_TYPES = ("application/pdf", "application/x-pdf")
_UNTOLD_TYPES = ("", "application/octet-stream", "binary/octet-stream", "application/download")
_PDF_READER = Path(__file__).with_name("pdf.py")
_REFUSED = 3
_LAID_OUT = re.compile(r"^[ \t]+\S|\S(?: {3}|\t)", re.M)
_UNDERLINED = re.compile(r"(?:[=*#-]{3,}\n)?(.+)\n([=*#~^-])\2{2,}")
_TITLE_CHARS = 120


def looks_like_document(url: str) -> bool:
    return path_of(url).lower().endswith((".pdf", ".txt", ".text"))


def is_document(url: str, media_type: str) -> bool:
    if media_type in _UNTOLD_TYPES:
        return looks_like_document(url)
    return media_type in (*_PDF_TYPES, "text/plain")


def read_document(url: str, body: bytes, content_type: str = "") -> tuple[Page, bytes]:
    """The file as a page, and the HTML to store as its body. Raises UnreadableError."""
    if len(body) > MAX_DOCUMENT_BYTES:
        raise UnreadableError(f"it is larger than {MAX_DOCUMENT_BYTES // MB} MB")
    is_called_pdf = "pdf" in content_type.lower() or path_of(url).lower().endswith(".pdf")
    if is_called_pdf or body.lstrip().startswith(b"%PDF-"):
        html = _pdf_as_html(body)
    else:
        html = _text_as_html(decode_html(body, content_type))
    if len(html) > MAX_BODY_BYTES:
        raise UnreadableError(f"its text is larger than {MAX_BODY_BYTES // MB} MB")
    html = BOM_UTF8 + b"<html data-document>" + html  # The mark overrules the file's own charset.
    page = parse_page(url, html)
    page.title = page.title or _first_line(html) or unquote(path_of(url).rpartition("/")[2])
    page.wall = None
    return page, html


def _pdf_as_html(body: bytes) -> bytes:
    command = [sys.executable, "-P", str(_PDF_READER)]
    try:
        done = subprocess.run(
            command,
            input=body,
            capture_output=True,
            timeout=MAX_PDF_SECONDS,
            start_new_session=True,  # Ctrl-C must not make a sound file look damaged.
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"it is a PDF that takes over {MAX_PDF_SECONDS} s to read") from None
    if done.returncode == _REFUSED:
        raise UnreadableError(done.stdout.decode().strip())
    if done.returncode:
        raise UnreadableError("it is a damaged PDF, or one that takes over 1 GB to read")
    return done.stdout


def _text_as_html(text: str) -> bytes:
    if "\0" in text:
        raise UnreadableError("it is sent as plain text, but is binary")
    lines = "\n".join(line.rstrip() for line in text.splitlines())
    paragraphs = filter(None, re.split(r"\n{2,}", lines.strip("\n")))
    html = "".join(map(_paragraph, paragraphs)).replace("</pre><pre>", "\n\n")
    return f"<main>{html}</main>".encode(errors="replace")


def _paragraph(text: str) -> str:
    if heading := _UNDERLINED.fullmatch(text):
        tag = "h1" if heading[2] in "=*#" else "h2"
        return f"<{tag}>{escape(heading[1])}</{tag}>"
    if _LAID_OUT.search(text):
        return f"<pre>{escape(text)}</pre>"
    return "<p>" + escape(text).replace("\n", "<br>") + "</p>"


def _first_line(html: bytes) -> str:
    line = re.search(rb"<main><\w+>([^<\n]+)", html)
    title = " ".join(unescape(line[1].decode()).split()) if line else ""
    is_title = len(title) <= _TITLE_CHARS and title.isprintable() and not title.endswith((".", ","))
    return title if is_title else ""
