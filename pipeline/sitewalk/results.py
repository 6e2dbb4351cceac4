"""What the Python functions return. `--json` prints the same fields."""

from dataclasses import dataclass, field
from pathlib import Path

from sitewalk.topics.answer import Topic


@dataclass(frozen=True, kw_only=True)
class ScopeRule:
    """Everything at or below `prefix` is in or out. The longest matching prefix decides."""

    prefix: str
    """Without scheme and `www.`, as in `example.org/lab/`. A pattern has a `*`."""
    include: bool
    reason: str
    confidence: float
    is_correction: bool
    kind: str | None = None
    """What `include --kind` has made of its pages."""


@dataclass(frozen=True, kw_only=True)
class BoundaryDoubt:
    """A decision that is unsure and has many pages at stake."""

    prefix: str
    include: bool
    """What the walk decided."""
    confidence: float
    pages: int
    """Those that would change sides. Outside the site there may be more than have been linked."""
    reason: str
    command: str
    """Overturns the decision."""


@dataclass(frozen=True, kw_only=True)
class KindDoubt:
    """A call on the kind of some pages that deserves a look."""

    pattern: str
    kind: str
    confidence: float
    pages: int
    reason: str
    command: str
    """Gives them the next likeliest kind."""


@dataclass(frozen=True, kw_only=True)
class UrlPattern:
    """URLs that were skipped, because a sample added nothing or because they may act."""

    pattern: str
    kind: str
    fetched: int
    skipped: int
    reason: str
    command: str
    """Brings them back at the next crawl."""


@dataclass(frozen=True, kw_only=True)
class Move:
    """The same page at a new URL."""

    from_: str
    """`from` in JSON."""
    to: str


@dataclass(frozen=True, kw_only=True)
class Changes:
    """How a site has changed since its last refresh, whichever command first saw it."""

    added: list[str]
    changed: list[str]
    gone: list[str]
    unchecked: list[str] = field(default_factory=list, compare=False)
    """Pages that keep their stored content, because the server did not show them. They are no
    difference, so they do not count when two of these are compared."""
    moved: list[Move] = field(default_factory=list, compare=False)
    """Their URLs are also in `gone` and `added`."""


@dataclass(frozen=True, kw_only=True)
class Site:
    site: str
    """The home URL."""
    seed: str
    title: str
    walk: str
    pages: int
    """Pages in the site."""
    fetched: int
    """Distinct pages fetched, in the site or not."""
    steps: int
    stopped: str
    key_pages: list[str]
    topic: Topic | None
    topics: list[Topic] = field(default_factory=list)
    """The user's label and each model's latest answer. The first is `topic`."""
    rules: list[ScopeRule]
    links_to_sites: dict[str, int] = field(default_factory=dict)
    """How many links lead to each other stored site."""
    warnings: list[str] = field(default_factory=list)
    changes: Changes | None = None
    unreached: int = 0
    """URLs of the site that the server did not answer for. The same command asks again."""
    kinds: dict[str, int] = field(default_factory=dict)
    """How many of its pages are content, listing, copy and utility."""
    patterns: list[UrlPattern] = field(default_factory=list)
    requests: int = field(default=0, compare=False)
    """Sent in this run."""
    doubts: list[BoundaryDoubt] = field(default_factory=list)
    kind_doubts: list[KindDoubt] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class FailedSeed:
    """A row of a list that gave no site."""

    seed: str
    error: str


@dataclass(frozen=True, kw_only=True)
class SimilarSite:
    site: str
    score: float
    """From 0 to 1, by the words of their key pages."""


@dataclass(frozen=True, kw_only=True)
class LinkedSite:
    site: str
    links: int
    body_links: int
    """Those that stand outside the template."""


@dataclass(frozen=True, kw_only=True)
class CitedSite:
    """A site that the store lacks."""

    site: str
    sites: int
    """How many stored sites cite it in their own text."""
    links: int


@dataclass(frozen=True, kw_only=True)
class Related:
    site: str | None
    similar: list[SimilarSite]
    cites: list[LinkedSite]
    cited_by: list[LinkedSite]
    outside: list[CitedSite]


@dataclass(frozen=True, kw_only=True)
class SitePage:
    url: str
    title: str
    in_site: bool
    reason: str
    confidence: float
    kind: str | None = None
    """`content`, `listing`, `copy` or `utility`; None outside the site."""
    kind_reason: str | None = None
    copy_of: str | None = None
    kind_confidence: float | None = None
    """The measured chance that `kind` is right."""
    section: str | None = None
    """The title of the deepest section of the outline that holds it."""


@dataclass(frozen=True, kw_only=True)
class Section:
    """A part of a site's outline, or at the top the site itself."""

    title: str
    url: str | None
    pages: int
    """The content pages in it and below."""
    sections: list["Section"]


@dataclass(frozen=True, kw_only=True)
class Passage:
    link: str
    """The URL with the passage's fragment."""
    url: str
    title: str
    headings: list[str]
    text: str
    score: float
    """Higher is better, among the results of one search."""


@dataclass(frozen=True, kw_only=True)
class KeyPage:
    url: str
    title: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class RankedPage:
    url: str
    title: str
    score: float
    """The scores of a site's component sum to its number of pages."""


@dataclass(frozen=True, kw_only=True)
class Neighbours:
    out: list[str]
    in_: list[str]
    """`in` in JSON."""


@dataclass(frozen=True, kw_only=True)
class Explanation:
    url: str
    site: str
    in_site: bool
    reason: str
    confidence: float
    outcome: str
    """What asking for the URL gave, or `not-fetched`."""
    same_as: str | None
    """The page that a redirect or a second spelling leads to."""
    linked_from: str | None
    """A page that links here, from the site if there is one."""
    kind: str | None = None
    kind_reason: str | None = None
    copy_of: str | None = None
    kind_confidence: float | None = None
    """The measured chance that `kind` is right."""


@dataclass(frozen=True, kw_only=True)
class LocalNeo4j:
    running: bool
    uri: str
    browser: str
    username: str
    password_file: str
    """Holds the password alone."""
    home: str


@dataclass(frozen=True, kw_only=True)
class Pushed:
    uri: str
    sites: int
    urls: int
    """Fetched URLs, whether or not they gave a page."""


@dataclass(frozen=True, kw_only=True)
class BrowserLink:
    site: str
    url: str
    """Opens Neo4j Browser with the login form and a query filled in."""
    uri: str
    username: str
    password_file: str | None
    """Only a local server has one."""


@dataclass(frozen=True, kw_only=True)
class Exported:
    site: str
    """Empty for the whole store."""
    pages: int
    """Pages in the site."""
    files: list[Path]
    """Empty for standard output. The index of several sitemaps comes last."""
    addresses: dict[Path, str]
    """For several sitemaps, the URL at which the index expects each."""
    warnings: list[str]
