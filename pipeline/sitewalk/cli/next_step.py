"""The most useful command after a crawl or a correction."""

import shlex
import shutil
import sys
from typing import TYPE_CHECKING

from sitewalk.options import CrawlKeywords, CrawlOptions, db_flags

if TYPE_CHECKING:
    from sitewalk import Site

_MORE = 4


def as_typed(*words: str, db: str | None) -> str:
    """A command that works where this one did, whether or not sitewalk is on the PATH."""
    is_on_path = shutil.which("sitewalk") == sys.argv[0] or not sys.argv[0].endswith("sitewalk")
    return shlex.join(["sitewalk" if is_on_path else sys.argv[0], *words, *db_flags(db)])


def to_report(site: "Site", db: str | None) -> str:
    return as_typed("report", site.site, "--out", "report.html", db=db)


def after_crawl(site: "Site", seed: str, given: CrawlKeywords, db: str | None) -> str:
    options = CrawlOptions.of(given)
    if site.stopped == "complete":
        return as_typed("check", site.site, db=db) if options.base else to_report(site, db)
    raised = {
        "max-pages": ["--max-pages", str(_MORE * max(options.max_pages, site.fetched))],
        "max-steps": ["--max-steps", str(_MORE * site.steps)],
    }.get(site.stopped, [])
    if options.headers or options.proxy or "@" in seed:  # A secret is never shown.
        return " ".join(["the same command", *(["with", *raised] if raised else ["again"])])
    typed = iter(sys.argv[1:])
    words = []
    for word in typed:
        if word in ("--db", *raised[:1]):
            next(typed, None)
        elif word.partition("=")[0] not in ("--db", *raised[:1]):
            words.append(word)
    return as_typed(*words, *raised, db=db)
