"""The settings of a crawl. The command line, the spider and the Python API all fill in these."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict, get_args

from sitewalk.errors import InputError

AnyPath = str | os.PathLike[str]
WalkName = Literal["guided", "rw", "sarw", "mhrw", "bf", "df"]
Features = Literal["title", "body", "scripts", "resources", "images"]
ExportFormat = Literal[
    "urls", "jsonl", "csv", "sitemap", "gexf", "graphml", "browsertrix", "heritrix", "wget"
]

DEFAULT_DB = "sitewalk-data"
DEFAULT_MAX_PAGES = 5_000
DEFAULT_MAX_STEPS = 25_000


@dataclass(frozen=True, kw_only=True)
class CrawlOptions:
    walk: WalkName = "guided"
    features: Features = "title"
    random_seed: int = 0
    sarw_reset: float = 0.9
    seed_is_home: bool = False

    max_pages: int = DEFAULT_MAX_PAGES
    max_steps: int | None = None
    max_time: float | None = None

    archives: tuple[str, ...] = ()
    refresh: bool = False

    delay: float | None = None
    concurrency: int = 8
    timeout: float = 30.0
    any_address: bool = False
    render: bool = False
    warc: AnyPath | None = None
    proxy: str | None = field(default=None, repr=False)
    headers: tuple[str, ...] = field(default=(), repr=False)
    cookies: AnyPath | None = None
    queue: str | None = field(default=None, repr=False)
    """For lists of sites: the Redis through which workers are to crawl them."""

    def __post_init__(self) -> None:
        for name in ("archives", "headers"):  # One value is as good as a list of one.
            given = getattr(self, name)
            values = [given] if isinstance(given, str | os.PathLike) else given or ()
            object.__setattr__(self, name, tuple(map(os.fspath, values)))
        for name, choices in (("walk", WalkName), ("features", Features)):
            if getattr(self, name) not in get_args(choices):
                raise InputError(f"--{name} must be one of {', '.join(get_args(choices))}.")
        for name, least, most in _RANGES:
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                bound = f"at least {least}" if most == _HUGE else f"between {least} and {most}"
                raise InputError(f"--{name.replace('_', '-')} must be {bound}, not {value}.")
        for name in ("render", "warc"):
            if self.archives and getattr(self, name):
                raise InputError(f"--{name} is for live crawls, and cannot be used with --from.")

    @classmethod
    def of(cls, keywords: "CrawlKeywords") -> "CrawlOptions":
        return cls(**keywords)  # type: ignore[arg-type]

    @property
    def step_limit(self) -> int:
        """A guided step is one URL, so its default limit makes room for --max-pages."""
        room = 5 * self.max_pages if self.walk == "guided" else 0
        return self.max_steps or max(DEFAULT_MAX_STEPS, room)


class CrawlKeywords(TypedDict, total=False):
    """CrawlOptions as the keyword arguments of the Python functions."""

    walk: WalkName
    features: Features
    random_seed: int
    sarw_reset: float
    seed_is_home: bool
    max_pages: int
    max_steps: int | None
    max_time: float | None
    archives: AnyPath | Sequence[AnyPath]
    refresh: bool
    delay: float | None
    concurrency: int
    timeout: float
    any_address: bool
    render: bool
    warc: AnyPath | None
    proxy: str | None
    headers: Sequence[str]
    cookies: AnyPath | None


_HUGE = 2**62
_RANGES = (
    ("max_pages", 1, _HUGE),
    ("max_steps", 1, _HUGE),
    ("max_time", 0, _HUGE),
    ("delay", 0, _HUGE),
    ("timeout", 0.1, _HUGE),
    ("random_seed", 0, _HUGE),
    ("concurrency", 1, 32),
    ("sarw_reset", 0, 1),
)
