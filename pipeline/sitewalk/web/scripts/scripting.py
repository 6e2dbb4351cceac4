"""The part that scripts play in one page."""

from typing import Literal

from msgspec import Struct

Need = Literal["text", "links", "more"]
"""What a browser would seem to add. A page that may get `more` is of use as it is."""


class Scripting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Stores keep this by field name: add fields with defaults, and never rename one."""

    need: Need | None = None
    layout: int = 0
    """Equal for pages with the same need, scripts and place for them to fill."""
    buttons: tuple[str, ...] = ()
    """Those of its links that only a script would follow."""
    dead_buttons: int = 0
    """How many controls lead on to an address that the markup does not give."""

    is_tried: bool = False
    """Whether a browser has shown the page. The fields below say what that added."""
    added_text: bool = False
    added_links: tuple[str, ...] = ()
    obstacle: str = ""
    """A clause that says why it added nothing, where the page's need remains."""
