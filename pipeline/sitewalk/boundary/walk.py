"""What every walk is: an object that is told about pages and says which URLs it wants next."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from sitewalk.boundary.doubts import Doubt
from sitewalk.boundary.scope import Rule
from sitewalk.web.fetch import Fetch

Corrections = Mapping[str, Sequence[Rule]]
"""The user's own rules, by the home URL of the site that they correct."""

ANY_HOME = ""
"""In place of a home, for the rules that hold for this crawl whichever home it finds."""


class Verdict(NamedTuple):
    in_site: bool
    reason: str
    """A sentence that a person can check. It starts with "In: " or "Out: "."""
    confidence: float


class Boundary(NamedTuple):
    home: str
    """A page that the walk observed, and that is in the site."""
    verdicts: Mapping[str, Verdict]
    """One for each page that the walk observed, the first included."""
    rules: Sequence[Rule] = ()
    """Prefixes that give the same verdicts. Empty for a walk that judges single pages."""
    doubts: tuple[Doubt, ...] | None = None
    """None from a walk that does not measure its confidence."""
    guessed: frozenset[str] = frozenset()
    """Index pages that the walk tried though no link or sitemap named them."""


class Walk(Protocol):
    """A walk starts from the page where the seed lands, and does no I/O.

    Several URLs may be out at once. Their answers are always observed in the order of asking,
    so a walk that is a function of its calls gives the same result on every run.
    """

    steps: int
    """Steps taken. For a walk that revisits nothing, the answers observed."""

    def next_url(self) -> str | None:
        """A URL to fetch, or None while none is wanted. None with nothing out ends the walk."""

    def observe(self, fetch: Fetch) -> None:
        """Take the answer for the oldest URL that is out.

        A redirect is not followed for the walk: it asks for `fetch.target` if it wants it. A
        second URL of a page already observed also comes as a redirect to that page, as does a
        URL that the walk has observed before. Chains of redirects may loop.
        """

    def suggest(self, urls: Iterable[str]) -> None:
        """Hear of URLs that sitemaps list. A walk may ignore them."""

    def boundary(self) -> Boundary:
        """The site as the pages observed so far show it."""
