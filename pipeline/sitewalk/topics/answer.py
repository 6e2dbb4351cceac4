"""The answer to "what is this site about?". Stores keep it by field name: never rename one."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "unsure", "dead", "blocked", "parked", "empty", "invalid"]
Method = Literal["best", "paper", "plain-pagerank", "superpage"]

DEFAULT_THRESHOLD = 0.6
SUPER_PAGES = 50
"""The most pages that any method reads, and so the most worth fetching."""


@dataclass(frozen=True, kw_only=True)
class Guess:
    label: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Topic:
    url: str
    status: Status
    label: str | None = None
    confidence: float | None = None
    """The chance that the label is right."""
    reason: str = ""
    """Why the status is not `ok`."""
    site: str | None = None
    """The home of the site that was read, which differs from `url` after a redirect."""
    runners_up: tuple[Guess, ...] = ()
    words: tuple[str, ...] = ()
    """The words that did most to put the label ahead, strongest first."""
    pages: tuple[str, ...] = ()
    """Likewise, the pages."""
