"""Bytes to text, as a browser reads them."""

from w3lib.encoding import html_to_unicode


def decode_html(body: bytes, content_type: str = "") -> str:
    if body[-5:].lower() == b"<meta":  # frostwork 0.2, under w3lib, panics at a page cut here.
        body += b">"
    return html_to_unicode(content_type, body)[1]
