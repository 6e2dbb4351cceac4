"""What a store keeps about a site. Stores keep these by field name: never rename one."""

from typing import Literal, NamedTuple

from msgspec import Struct, field

from sitewalk.boundary.doubts import Doubt
from sitewalk.boundary.scope import Rule
from sitewalk.boundary.walk import Verdict
from sitewalk.content.template import Template
from sitewalk.content.text.clocks import TextTemplate
from sitewalk.options import Kind
from sitewalk.web.fetch import Outcome

Stopped = Literal[
    "complete",
    "max-pages",
    "max-steps",
    "max-time",
    "interrupted",
    "needs-render",
    "unreached",
    "sampled",
]


class Decision(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One site's opinion of one URL that its crawl met."""

    url: str
    outcome: Outcome
    in_site: bool = False
    """True for the site's pages alone: a file or a redirect is never one."""
    reason: str = ""
    confidence: float = 1.0
    title: str = ""
    digest: str = ""
    same_as: str | None = None
    """Where a redirect, or a second URL of a page, finally leads."""
    can_be_key: bool = True
    """False for walls, forwarding stubs and filtered views."""
    overruled: Verdict | None = None
    """What the walk said, where a correction says otherwise."""
    kind: Kind | None = None
    """For the site's pages alone."""
    kind_reason: str = ""
    kind_confidence: float | None = None
    copy_of: str | None = None
    is_noindex: bool = False
    is_guessed: bool = False
    """The walk asked for it as a directory's front page, and nothing links to it."""


class SiteLink(NamedTuple):
    """How many links lead from one site to another, and how many stand outside the template."""

    source: str
    target: str
    links: int
    body_links: int = 0


Derived = Literal["citations", "terms", "outline", "layout"]


class SkippedPattern(Struct, frozen=True, kw_only=True):
    pattern: str
    kind: Kind
    fetched: int
    skipped: int
    reason: str


class StoredChanges(Struct, frozen=True, kw_only=True):
    """What the last refresh of a format-2 store found. `history_of` reads it."""

    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()


class StoredKindDoubt(Struct, frozen=True, kw_only=True):
    pattern: str
    kind: Kind
    confidence: float
    pages: int
    reason: str
    other_kind: Kind
    """What they are if the call is wrong."""


class StoredSite(Struct, frozen=True, kw_only=True):
    home: str
    seeds: tuple[str, ...]
    """The URLs that led here, the latest last."""
    title: str = ""
    walk: str = "guided"
    features: str = "title"
    random_seed: int = 0
    is_pinned: bool = False
    """Whether the seed was taken for the home, as it is for the sites of a list."""
    is_split: bool = False
    """Whether it came from dividing an archive."""
    pages: int = 0
    fetched: int = 0
    steps: int = 0
    stopped: Stopped = "complete"
    unreached: int = 0
    is_signed_out: bool = False
    """Whether the site stopped accepting the credentials of its last crawl."""
    rules: tuple[Rule, ...] = ()
    """As the walk found them, without the user's corrections."""
    warnings: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] | None = None
    """None if the walk, or the release that stored it, did not measure its confidence."""
    patterns: tuple[SkippedPattern, ...] = ()
    kinds: dict[Kind, int] | None = None
    """How many pages are of each. None until they have been judged."""
    key_pages: tuple[tuple[str, str], ...] = ()
    """The first of them, each with its reason."""
    changes: StoredChanges | None = None
    history: bytes | None = None
    """Its `History`, compressed."""
    settings: dict[str, bool | int] | None = None
    """The options that define it, where they are not the default. None before format 3."""
    former_homes: tuple[str, ...] = ()
    build: tuple[str, str] | None = None
    """The build folder that it was read from, and the URL that stands for it."""
    seen: str = ""
    """When its pages were last asked for, in ISO 8601."""
    boilerplate: Template | None = None
    """Its template, as its pages showed it when their kinds were judged."""
    template: TextTemplate | None = field(default=None, name="text_template")
    """The same as of its first refresh, and since then only added to: main text must not drift."""
    kind_doubts: tuple[StoredKindDoubt, ...] = ()
    last_check: bytes | None = None
    """What `check` last found, compressed. It names the pages that it holds for."""
