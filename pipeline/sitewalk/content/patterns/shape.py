"""What a URL looks like beside the others of its site."""

from typing import NamedTuple

REVISION = frozenset({"revision"})


class Shape(NamedTuple):
    """A URL's pattern, and how it relates to other URLs."""

    pattern: str
    """With `*` for what names a thing, and in full where it chooses a view."""
    subject: str | None = None
    """A known URL that this one only adds to, or says again in another place."""
    is_view: bool = False
    """It has a query, a subject or a revision: it may well be the software's."""
    is_paging: bool = False
    words: frozenset[str] = frozenset()
    """Those that the pattern spells out. For a view, those that set it apart."""
    traits: tuple[str, ...] = ()
    """Its parameters, each of which other patterns may have too."""
    is_mirror: bool = False

    @property
    def is_generated(self) -> bool:
        """A view, or in a namespace such as `Special:`. No other URL is ever skipped."""
        return self.is_view or self.pattern.endswith((":*", "%3A*"))
