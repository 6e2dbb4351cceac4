"""The addresses at which web archives replay pages: `/web/20040310120000/http://a.test/`."""

import re

from sitewalk.web.urls import try_normalize

SNAPSHOT = re.compile(
    r"(?P<archive>https?://[^/]+/(?:[^/?:]+/)*?)(?P<time>(?:19|20)\d{2,15}(?:[a-z]{2}_)?)"
    r"/(?P<original>https?://(?P<host>[^/]+).*)"
)


def is_snapshot(url: str) -> bool:
    parts = SNAPSHOT.fullmatch(url)
    return parts is not None and try_normalize(parts["original"]) is not None
