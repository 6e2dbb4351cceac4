"""Directories in which a name like `logo.png` is a page about that file, as in a code browser."""

import re
from collections import Counter

from sitewalk.web.urls import path_of, place

_SOURCE_NAME = re.compile(r"\.(?![sxp]?html?$|php$|aspx?$|jsp$|cfm$|cgi$|pl$|do$)[a-z]{1,4}$")
_PROOF = 8


class FileViewers:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def note(self, page_url: str) -> None:
        if "?" not in page_url and _SOURCE_NAME.search(path_of(page_url)):
            self._counts[_top(page_url)] += 1

    def hold(self, url: str) -> bool:
        return "?" not in url and self._counts[_top(url)] >= _PROOF


def _top(url: str) -> str:
    return "/".join(place(url).split("/")[:-1][:3])
