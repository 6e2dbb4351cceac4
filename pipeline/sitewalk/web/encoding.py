"""Bytes to text, and text in a link's query to bytes, as a browser does each."""

import re
from urllib.parse import quote

from w3lib.encoding import html_to_unicode

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def decode(body: bytes, content_type: str = "") -> tuple[str, str]:
    """Python's name for the encoding, and the text."""
    if body[-5:].lower() == b"<meta":  # frostwork 0.2, under w3lib, panics at a page cut here.
        body += b">"
    encoding, text = html_to_unicode(content_type, body)
    return "utf-8" if encoding == "utf8" else encoding, text


def decode_html(body: bytes, content_type: str = "") -> str:
    return decode(body, content_type)[1]


def with_encoded_query(reference: str, encoding: str) -> str:
    """The URL standard has a query in its page's encoding, and the rest of a URL in UTF-8."""
    if reference.isascii() or encoding.startswith("utf"):
        return reference
    rest, hash_mark, fragment = reference.partition("#")
    path, mark, query = rest.partition("?")

    def encoded(character: re.Match[str]) -> str:
        return quote(character[0].encode(encoding, "xmlcharrefreplace"), safe="@[\\]^`{|}")

    return path + mark + _NOT_ASCII.sub(encoded, query) + hash_mark + fragment
