"""The settings of a crawl. The command line, the spider and the Python API all fill in these."""

import math
from dataclasses import dataclass, field
from typing import Literal, get_args

from sitewalk.errors import InputError

WalkName = Literal["guided", "rw", "sarw", "mhrw", "bf", "df"]
Features = Literal["title", "body", "scripts", "resources", "images"]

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
    any_address: bool = False
    render: bool = False
    warc: str | None = None
    proxy: str | None = field(default=None, repr=False)
    headers: tuple[str, ...] = field(default=(), repr=False)
    cookies: str | None = None

    def __post_init__(self) -> None:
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

    @property
    def step_limit(self) -> int:
        """A guided step is one URL, so its default limit makes room for --max-pages."""
        room = 5 * self.max_pages if self.walk == "guided" else 0
        return self.max_steps or max(DEFAULT_MAX_STEPS, room)


_HUGE = math.pow(2, 62)
_RANGES = (
    ("max_pages", 1, _HUGE),
    ("max_steps", 1, _HUGE),
    ("max_time", 0, _HUGE),
    ("delay", 0, _HUGE),
    ("random_seed", 0, _HUGE),
    ("concurrency", 1, 32),
    ("sarw_reset", 0, 1),
)
