"""Addresses, reasons and titles as the report words them."""

from datetime import datetime
from urllib.parse import unquote

from sitewalk.content.plain import plain_line

_LONGEST_TITLE = 160


def address(url: str) -> str:
    """A URL or prefix as people read it."""
    return plain_line(unquote(url.removeprefix("https://").removeprefix("http://")))


def percent(share: float) -> str:
    return f"{min(share, 0.99) if share < 1 else share:.0%}"


def sentence(reason: str, subject: str = "") -> str:
    """A reason without its verdict and subject, which the page shows in other ways."""
    for verdict in ("In: ", "Out: ", "No page: "):
        reason = reason.removeprefix(verdict)
    if subject and reason.startswith(f"{subject} "):
        reason = "It" + reason.removeprefix(subject)
    text = plain_line(reason)
    return text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else text


def headline(title: str) -> str:
    text = plain_line(title)
    return text if len(text) <= _LONGEST_TITLE else text[: _LONGEST_TITLE - 1] + "…"


def moment(iso: str) -> str:
    return f"{(at := datetime.fromisoformat(iso)).day} {at:%b %Y, %H:%M} UTC"
