"""The addresses of an element's pictures, with those that a script loads once they are in view."""

import re
from collections.abc import Mapping

_LAZY = ("data-src", "data-lazy-src", "data-original", "data-lazy")
_SETS = ("data-srcset", "data-lazy-srcset", "srcset", "imagesrcset")
_BACKGROUNDS = ("data-bg", "data-background", "data-background-image", "data-bg-image")
# A candidate's URL may hold commas, though it does not end with one.
_CANDIDATE = re.compile(r"[\s,]*+(\S*[^\s,])(?:,+(?:\s|$)|\s[^,]*|$)")
_IN_CSS = re.compile(r"""url\(\s*["']?([^"')]+)""")
# Scripts keep flags and colours under these names too, as in data-lazy="true" or data-bg="dark".
_AN_ADDRESS = re.compile(r"[^\s#(]*(?:/|\.[a-z]{3,4}\b)", re.I)

HAS_IMAGES = ", ".join(
    [
        "img, picture > source, input[type=image i], link[imagesrcset]",
        *(f"[{name}]" for name in _BACKGROUNDS),
    ]
)
"""A CSS selector for the elements that `image_addresses` can read."""


def image_addresses(tag: str, attributes: Mapping[str, str | None]) -> list[str]:
    """As they are written. The first is the one that a reader sees, not a placeholder."""

    def given(names: tuple[str, ...]) -> list[str]:
        return [value.strip() for name in names if (value := attributes.get(name))]

    found: list[str] = []
    if tag in ("img", "source", "input", "link"):
        found += filter(_AN_ADDRESS.match, given(_LAZY))
        lazy, plain = (
            [url for each in given(names) for url in _CANDIDATE.findall(each)]
            for names in (_SETS[:2], _SETS[2:])
        )
        found += [*lazy, *given(("src",)), *plain]
    for value in given(_BACKGROUNDS):
        found += _IN_CSS.findall(value) or filter(_AN_ADDRESS.match, [value])
    return [url for url in dict.fromkeys(found) if url and not url.lower().startswith("data:")]
