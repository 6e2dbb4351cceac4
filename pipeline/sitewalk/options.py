"""The settings of a crawl. The command line, the spider and the Python API all derive from these.

A new one is a field of CrawlOptions, and a line of CrawlKeywords for type checkers.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypedDict, get_args

from sitewalk.errors import InputError

AnyPath = str | os.PathLike[str]
WalkName = Literal["guided", "rw", "sarw", "mhrw", "bf", "df"]
Features = Literal["title", "body", "scripts", "resources", "images"]
Kind = Literal["content", "listing", "copy", "utility"]
ExportFormat = Literal[
    "urls",
    "jsonl",
    "csv",
    "sitemap",
    "gexf",
    "graphml",
    "browsertrix",
    "heritrix",
    "wget",
    "chunks",
    "llms-txt",
]

DEFAULT_DB = "sitewalk-data"
DEFAULT_MAX_PAGES = 5_000
DEFAULT_MAX_STEPS = 25_000
_HUGE = 2**62


class Flag(NamedTuple):
    """How an option is given on the command line."""

    help: str
    metavar: str | None = None
    name: str | None = None
    """If not the field's own, with hyphens."""
    between: tuple[float, float] | None = None
    is_for_lists: bool = False
    """Whether `classify`, `train` and `evaluate` take it too."""


def _flag(default: object, *words: Any, is_secret: bool = False, **details: Any) -> Any:
    return field(default=default, repr=not is_secret, metadata={"flag": Flag(*words, **details)})


@dataclass(frozen=True, kw_only=True)
class CrawlOptions:
    archives: tuple[str, ...] = _flag(
        (),
        "Read a WARC, WACZ, ARC or mirror folder, and open no connection. Repeatable.",
        "PATH",
        "--from",
        is_for_lists=True,
    )
    base: str | None = _flag(
        None, "Read the seed as a build folder that is served at this URL.", "URL"
    )
    seed_is_home: bool = _flag(False, "Pin the site to the seed's own directory.")

    include: tuple[str, ...] = _flag(
        (), "Put a prefix or a pattern in the site, now and later. Repeatable.", "RULE"
    )
    exclude: tuple[str, ...] = _flag(
        (), "Never request a prefix or a pattern, now or later. Repeatable.", "RULE"
    )
    every_url: bool = _flag(False, "Also fetch URL patterns that add nothing, unless endless.")

    max_pages: int = _flag(
        DEFAULT_MAX_PAGES,
        "Fetch at most this many pages a site.",
        "N",
        between=(1, _HUGE),
        is_for_lists=True,
    )
    max_steps: int | None = _flag(
        None,
        "Take at most this many steps (default 25,000; guided: 5 a page, if more).",
        "N",
        between=(1, _HUGE),
    )
    max_time: float | None = _flag(
        None,
        "Stop a site's crawl after this long.",
        "SECONDS",
        between=(0, _HUGE),
        is_for_lists=True,
    )

    refresh: bool = _flag(
        False, "Ask again for stored pages, with conditional requests.", is_for_lists=True
    )
    replace: bool = _flag(
        False, "Let this crawl replace what is stored, even by less or by an error page."
    )
    render: bool = _flag(
        False, "Show every page in Chromium, and not only those that need it.", is_for_lists=True
    )
    no_render: bool = _flag(False, "Never start a browser.", is_for_lists=True)
    documents: bool = _flag(False, "Also read the site's PDF, Word and text files, as pages.")
    warc: AnyPath | None = _flag(
        None, "Also save the responses in this WARC file, or WACZ if it ends in .wacz.", "FILE"
    )
    requisites: bool = _flag(
        False, "With --warc, also save the images, styles, fonts and scripts of the site's pages."
    )

    walk: WalkName = _flag("guided", "Our own walk, or one of the paper's.")
    features: Features = _flag("title", "What the paper's walks compare.")
    random_seed: int = _flag(0, "For the paper's random walks.", "N", between=(0, _HUGE))
    sarw_reset: float = _flag(
        0.9, "The lower, the sooner sarw starts a new run.", "R", between=(0, 1)
    )

    delay: float | None = _flag(
        None,
        "The least time between requests to a host (default 0.2). 0 turns throttling off.",
        "SECONDS",
        between=(0, _HUGE),
        is_for_lists=True,
    )
    concurrency: int = _flag(8, "The most requests open to one host.", "N", between=(1, 32))
    timeout: float = _flag(
        30.0, "The time allowed for a response.", "SECONDS", between=(0.1, _HUGE), is_for_lists=True
    )
    proxy: str | None = _flag(
        None,
        "An HTTP proxy. Default: $https_proxy and $http_proxy.",
        "URL",
        is_secret=True,
        is_for_lists=True,
    )
    headers: tuple[str, ...] = _flag(
        (),
        "Sent to the seed's origin only. Repeatable.",
        "'NAME: VALUE'",
        "--header",
        is_secret=True,
    )
    cookies: AnyPath | None = _flag(
        None, "A cookies.txt file, sent to the seed's origin only.", "FILE"
    )
    any_address: bool = _flag(
        False, "Follow links between public and private addresses.", is_for_lists=True
    )

    queue: str | None = field(default=None, repr=False)
    """For lists of sites: the Redis through which workers are to crawl them."""
    given: tuple[str, ...] = field(default=(), compare=False)
    """The options that the user named. A stored site may have its own value for the others."""

    def __post_init__(self) -> None:
        for name in (
            "archives",
            "headers",
            "include",
            "exclude",
            "given",
        ):  # One value is as good as a list of one.
            given = getattr(self, name)
            values = [given] if isinstance(given, str | os.PathLike) else given or ()
            object.__setattr__(self, name, tuple(map(os.fspath, values)))
        for name, choices in (("walk", WalkName), ("features", Features)):
            if getattr(self, name) not in get_args(choices):
                raise InputError(f"--{name} must be one of {', '.join(get_args(choices))}.")
        for name, flag in FLAGS.items():
            value, (least, most) = getattr(self, name), flag.between or (0, 0)
            if flag.between and value is not None and not least <= value <= most:
                bound = f"at least {least}" if most == _HUGE else f"between {least} and {most}"
                raise InputError(f"--{name.replace('_', '-')} must be {bound}, not {value}.")
        if self.documents and self.walk != "guided":
            raise InputError(
                "--documents needs the guided walk, whose rules say where they belong."
            )
        if self.requisites and not self.warc:
            raise InputError("--requisites needs --warc FILE.")
        if self.render and self.no_render:
            raise InputError("--render and --no-render contradict each other. Give one.")
        if self.archives and self.warc:
            raise InputError("--warc is for live crawls, and cannot be used with --from.")

    @classmethod
    def of(cls, keywords: "CrawlKeywords") -> "CrawlOptions":
        return cls(**keywords, given=tuple(keywords))  # type: ignore[arg-type]

    @property
    def step_limit(self) -> int:
        """A guided step is one URL, so its default limit makes room for --max-pages."""
        room = 5 * self.max_pages if self.walk == "guided" else 0
        return self.max_steps or max(DEFAULT_MAX_STEPS, room)


FLAGS: dict[str, Flag] = {f.name: f.metadata["flag"] for f in fields(CrawlOptions) if f.metadata}


class CrawlKeywords(TypedDict, total=False):
    """CrawlOptions as the keyword arguments of the Python functions."""

    walk: WalkName
    features: Features
    random_seed: int
    sarw_reset: float
    seed_is_home: bool
    include: str | Sequence[str]
    exclude: str | Sequence[str]
    every_url: bool
    max_pages: int
    max_steps: int | None
    max_time: float | None
    archives: AnyPath | Sequence[AnyPath]
    base: str | None
    refresh: bool
    replace: bool
    delay: float | None
    concurrency: int
    timeout: float
    any_address: bool
    render: bool
    no_render: bool
    documents: bool
    warc: AnyPath | None
    requisites: bool
    proxy: str | None
    headers: Sequence[str]
    cookies: AnyPath | None


class CheckKeywords(TypedDict, total=False):
    """The options of a crawl that a check shares."""

    archives: AnyPath | Sequence[AnyPath]
    every_url: bool
    delay: float | None
    concurrency: int
    timeout: float
    proxy: str | None
    headers: Sequence[str]
    cookies: AnyPath | None
    any_address: bool


def store_name(db: AnyPath | None = None) -> str:
    """A folder or a Neo4j URI; by default SITEWALK_DB, else ./sitewalk-data."""
    return os.fspath(db or os.environ.get("SITEWALK_DB") or DEFAULT_DB)


def db_flags(db: AnyPath | None) -> list[str]:
    """What a command needs in order to mean this store."""
    return [] if store_name(db) == store_name() == DEFAULT_DB else ["--db", store_name(db)]


def chosen_kinds(kinds: str | Sequence[str] | None) -> frozenset[str]:
    """What `--kind` asks for: every kind, if it names none."""
    chosen = frozenset([kinds] if isinstance(kinds, str) else kinds or get_args(Kind))
    if unknown := chosen.difference(get_args(Kind)):
        raise InputError(f"There is no kind {min(unknown)!r}.\nUse {', '.join(get_args(Kind))}.")
    return chosen
