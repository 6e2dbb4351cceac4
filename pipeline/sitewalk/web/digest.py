"""A hash of what a reader sees and can click, which two visits to one page agree on."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import filterfalse

from sitewalk.web.page import Page
from sitewalk.web.urls import looks_like_file

# Sessions, signatures with their times, and the ids of deployments.
_OF_A_VISIT = re.compile(
    r"(?<=[?&;])(?:\w*(?:sid|sess(?:ion)?(?:_?id)?|token|nonce|sig(?:nature)?|hmac)|expires?|exp"
    r"|policy|x-(?:amz|goog)-[\w-]+|dpl|s[et]|_|ts?(?==\d{10}))=[^&;/\n]*",
    re.I,
)
_OPAQUE = re.compile(r"=(?=[a-z-]{0,40}\d)[\w-]{16,}|(?<=[?&=])1\d{9,12}\b", re.I)


def digest_of(page: Page, references: Sequence[str], images: Iterable[str]) -> str:
    """Addresses count as the page writes them, so the digest does not depend on its own URL."""
    links, plain = "", "\n".join(references)
    if _has_query(plain):
        links = _OPAQUE.sub("", _OF_A_VISIT.sub("", "\n".join(filter(_has_query, references))))
        plain = "\n".join(filterfalse(_has_query, references))
    parts = page.title, page.text, links, plain, *map(lasting_address, images)
    return sha256("\n".join(parts).encode(errors="replace")).hexdigest()


def lasting_address(image: str) -> str:
    """Where a script serves the images, a long value may be all that tells them apart."""
    if not _has_query(image):
        return image
    image = _OF_A_VISIT.sub("", image)
    return _OPAQUE.sub("", image) if looks_like_file(f"http://image/{image}") else image


def _has_query(reference: str) -> bool:
    return "?" in reference or ";" in reference
