"""From a document's bytes to its page."""

import json
import os
import re
import subprocess
import sys
from codecs import BOM_UTF8
from html import unescape
from typing import NamedTuple

from sitewalk.web.documents.formats import file_name, format_of
from sitewalk.web.documents.plain import text_as_html
from sitewalk.web.encoding import decode_html
from sitewalk.web.html import parse_page
from sitewalk.web.limits import MAX_BODY_BYTES, MB, UnreadableError
from sitewalk.web.page import Page

MAX_DOCUMENT_BYTES = 32 * MB
MAX_DOCUMENT_SECONDS = 30

_CONVERTER = f"{__package__}.convert"
_NAMES = {"pdf": "PDF", "word": "Word file"}
_TITLE_CHARS = 120


class Document(NamedTuple):
    page: Page
    html: bytes
    """To store as its body."""
    lack: str
    """A clause that says what of it could not be read, if anything."""


def read_document(url: str, body: bytes, content_type: str = "", disposition: str = "") -> Document:
    """Raises UnreadableError."""
    if len(body) > MAX_DOCUMENT_BYTES:
        raise UnreadableError(f"it is larger than {MAX_DOCUMENT_BYTES // MB} MB")
    kind = format_of(url, content_type.partition(";")[0].strip().lower(), disposition, body)
    if kind == "other":
        raise UnreadableError("it is a document in another format than PDF, .docx or plain text")
    if kind in ("pdf", "word"):
        markup, lack = _converted(kind, body)
    else:
        markup, lack = text_as_html(decode_html(body, content_type)), ""
    # The mark overrules the file's own charset.
    html = BOM_UTF8 + f"<html data-document>{markup}".encode(errors="replace")
    if len(html) > MAX_BODY_BYTES:
        raise UnreadableError(f"its text is larger than {MAX_BODY_BYTES // MB} MB")
    page = parse_page(url, html)
    page.title = page.title or _first_line(markup) or file_name(url, disposition)
    page.wall, page.is_document = None, True
    return Document(page, html, lack)


def _converted(kind: str, body: bytes) -> tuple[str, str]:
    name = _NAMES[kind]
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", _CONVERTER, kind],
            input=body,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            capture_output=True,
            timeout=MAX_DOCUMENT_SECONDS,
            start_new_session=True,  # Ctrl-C must not make a sound file look damaged.
        )
    except subprocess.TimeoutExpired:
        seconds = MAX_DOCUMENT_SECONDS
        raise UnreadableError(f"it is a {name} that takes over {seconds} s to read") from None
    if done.returncode:
        raise UnreadableError(f"it is a damaged {name}, or one that takes over 1 GB to read")
    markup, lack = json.loads(done.stdout)
    if not markup:
        raise UnreadableError(lack)
    return markup, lack


def _first_line(markup: str) -> str:
    line = re.search(r"<main><\w+>(.+?)(?:</[ph]|<p>|<br|\n|$)", markup[:20_000])
    title = " ".join(unescape(re.sub("<[^<>]*>", "", line[1])).split()) if line else ""
    is_title = len(title) <= _TITLE_CHARS and title.isprintable() and not title.endswith((".", ","))
    return title if is_title else ""
