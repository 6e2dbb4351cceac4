"""A check before parsing: the time to build an HTML tree grows with the square of its depth."""

import re

from sitewalk.web.limits import MAX_NESTING, MAX_TAGS, UnreadableError

_TAG = re.compile(rb"<(/?)([a-zA-Z][\w:-]{0,40})")
_NEVER_NEST = frozenset(
    b"a area base br col dd dt embed frame hr img input li link meta option p param source td th"
    b" tr track wbr path circle rect line polygon polyline ellipse stop use".split()
)
# Fewer tags than this parse quickly however they nest, so most pages skip the count.
_HARMLESS_TAGS = 20_000


def refuse_runaway_markup(body: bytes) -> None:
    tags = body.count(b"<")
    if tags > MAX_TAGS:
        raise UnreadableError(f"it has more than {MAX_TAGS:,} tags")
    if tags <= _HARMLESS_TAGS:
        return
    open_tags: list[bytes] = []
    open_counts: dict[bytes, int] = {}
    for closing, name in _TAG.findall(body.lower()):
        if name in _NEVER_NEST:
            continue
        if not closing:
            open_tags.append(name)
            open_counts[name] = open_counts.get(name, 0) + 1
            if len(open_tags) > MAX_NESTING:
                raise UnreadableError(f"its tags nest more than {MAX_NESTING:,} deep")
        elif open_counts.get(name):
            closed = None
            while closed != name:
                closed = open_tags.pop()
                open_counts[closed] -= 1
