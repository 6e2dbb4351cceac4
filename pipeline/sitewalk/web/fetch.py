"""What asking for a URL gave, in the same form from the live web and from an archive."""

from enum import StrEnum

from msgspec import Struct

from sitewalk.web.page import Page, Wall
from sitewalk.web.scripts.scripting import Scripting


class Response(Struct, frozen=True):
    """An HTTP response as it was sent: the body may still be compressed."""

    url: str
    status: int
    headers: dict[str, str]
    """Names are in lower case."""
    body: bytes = b""
    wants_documents: bool = False
    """Whether a PDF, Word or text file is to be read."""
    date: str = ""
    """When it was sent, as `Fetch.fetched`."""


class Outcome(StrEnum):
    PAGE = "page"
    REDIRECT = "redirect"
    FILE = "file"
    SITEMAP = "sitemap"
    BROKEN = "broken"
    """The server says that nothing is there."""
    BLOCKED = "blocked"
    """The server will not show it to us."""
    UNREACHABLE = "unreachable"
    FORBIDDEN = "forbidden"
    """robots.txt, or the rule on private addresses, does not allow the request."""
    UNREADABLE = "unreadable"
    """Past a limit, or damaged."""
    NOT_ARCHIVED = "not-archived"
    SKIPPED = "skipped"
    """Not requested: its pattern adds nothing, or it may act."""


class Fetch(Struct, kw_only=True, omit_defaults=True):
    """Stores keep this by field name: add fields with defaults, and never rename one."""

    url: str
    outcome: Outcome
    status: int = 0
    detail: str = ""
    """For anything but a page, a clause that says what happened: "it answered 404".

    For a document that was read, what of it was not.
    """
    page: Page | None = None
    target: str | None = None
    """Where a redirect leads."""
    has_fragment: bool = False
    """Whether the redirect names a place in its target."""
    listed: tuple[str, ...] = ()
    """The pages in a sitemap."""
    sitemaps: tuple[str, ...] = ()
    """The sitemaps that a robots.txt or a sitemap index names."""
    fetched: str = ""
    """When its body was, as 2026-01-31T12:00:00Z. A folder does not say."""
    content_type: str = ""
    etag: str = ""
    last_modified: str = ""
    headers: dict[str, str] = {}
    """Those that speak of a page as its own markup could: `link` and `x-robots-tag`."""
    is_document: bool = False
    """For a file: whether --documents would read it."""
    is_rendered: bool = False
    scripting: Scripting = Scripting()
    wall: Wall | None = None
    """What stood in the way of a page that is stored."""
    asks_for_password: bool = False
    visitor: str = ""
    """Tells apart answers to different credentials. It is too short to give them away."""
    doubted_since: float = 0.0
    """Since when the server has shown something else in this answer's place, in Unix time."""

    @property
    def is_gone(self) -> bool:
        """404, 410, or a "not found" page. Other errors may be the server's own."""
        return self.outcome is Outcome.BROKEN and (self.status in (404, 410) or self.status < 300)

    @property
    def is_settled(self) -> bool:
        """Whether asking again tomorrow would most likely give the same answer."""
        return self.outcome in _SETTLED


_SETTLED = {Outcome.PAGE, Outcome.REDIRECT, Outcome.FILE, Outcome.SITEMAP, Outcome.BROKEN}
_SETTLED |= {Outcome.UNREADABLE}
