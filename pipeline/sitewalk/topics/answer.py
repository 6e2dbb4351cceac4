"""The answer to "what is this site about?". Stores keep it by field name: never rename one."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "unsure", "dead", "blocked", "parked", "empty", "invalid"]
Method = Literal["best", "paper", "plain-pagerank", "superpage"]
Taxonomy = Literal["dmoz", "iab"]

DEFAULT_THRESHOLD = 0.6
LIST_TIMEOUT = 20.0
"""A list ends only when its silent hosts have timed out, and a second run asks them again."""
SUPER_PAGES = 50
"""The most pages that any method reads, and so the most worth fetching."""
USER, READY_MADE = "user", "ready-made"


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
    subtopic: str | None = None
    """A finer class under `label`, given only when it is likely to be right."""
    moved_to: str | None = None
    """Where `url` landed, if that is on another owner's domain."""
    source: str = ""
    """Whose answer it is: `user`, `ready-made`, `iab`, `labels:A,B` or `model:FILE`."""
