"""URL spaces without end: calendars, loops of relative links, and combinations of filters."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sitewalk.web.page import Page
from sitewalk.web.urls import place

MAX_REPEATS = 200
MAX_COMBINATIONS = 25

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".replace(" ", "|")
_VARIABLE_SEGMENT = re.compile(rf".*\d.*|(?:{_MONTHS})(?:[rcielyustmob]*|uary|ruary|ch)", re.I)
_NUMBER_OR_DATE = re.compile(
    rf"(?<![a-z\d])(?:\d+(?:st|nd|rd|th|t\d+)?|(?:{_MONTHS}|mon|tue|wed|thu|fri|sat|sun)[a-z]*)"
    r"(?![a-z\d])|\s"
)
_PAGING = re.compile(r"p|pg|paged?|page_?(?:no|num\w*)|start|offset|from|seite|pagina", re.I)
_WORD = re.compile(r"\w+")
_DEEPEST = 8


class Traps:
    """Caps a family of URLs once it keeps giving pages that say nothing new.

    A link on a page with text of its own is always followed, so a real archive is never capped.
    """

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._repeats: Counter[str] = Counter()
        self._vouched: set[str] = set()
        self._listings: defaultdict[str, _Listing] = defaultdict(_Listing)
        self._capped: dict[str, str] = {}

    def note(self, page: Page) -> None:
        if "?" in page.url or _path(page.url) in self._listings:
            self._listings[_path(page.url)].note(page)
        if self._is_new(page):
            self._vouched.update(page.links)
        else:
            self._repeats[_pattern(page.url)] += 1

    def vouch_for(self, urls: list[str]) -> None:
        self._vouched.update(urls)

    def pass_on(self, url: str, target: str) -> None:
        """A redirect's target is as trustworthy as the link that led to it."""
        if url in self._vouched:
            self._vouched.add(target)

    def refusal(self, url: str) -> str | None:
        """Why `url` is not worth a request, if it is not."""
        listing = self._listings.get(_path(url))
        if listing and listing.is_exhausted and listing.is_combination(url):
            family, cause = f"{_path(url)}?…", "only combine filters already seen"
        elif url not in self._vouched and self._repeats[_pattern(url)] >= MAX_REPEATS:
            family, cause = _pattern(url), f"gave {MAX_REPEATS} pages with no new text"
        else:
            return None
        return self._capped.setdefault(family, f"URLs like {family} {cause}")

    def capped(self) -> list[str]:
        return list(self._capped.values())

    def facets(self) -> set[str]:
        """Pages that show a filtered view of a list."""
        return {url for listing in self._listings.values() for url in listing.facets()}

    def _is_new(self, page: Page) -> bool:
        text = f"{page.title} {page.text}".lower()
        family = (_pattern(page.url), page.images)
        # Deleting digits is a quick first test that nearly every real page passes.
        if self._add(hash((family, text.encode().translate(None, b"0123456789 ")))):
            return True
        return self._add(hash((family, _NUMBER_OR_DATE.sub("", text))))

    def _add(self, fingerprint: int) -> bool:
        is_new = fingerprint not in self._seen
        self._seen.add(fingerprint)
        return is_new


@dataclass
class _Listing:
    """The pages of one path that differ in their query."""

    values: set[str] = field(default_factory=set)
    words: set[int] = field(default_factory=set)
    echoes: list[str] = field(default_factory=list)
    combinations: int = 0
    idle_combinations: int = 0

    @property
    def is_exhausted(self) -> bool:
        return self.idle_combinations >= max(MAX_COMBINATIONS, 0.8 * self.combinations)

    def is_combination(self, url: str) -> bool:
        filters = _filters(url)
        return len(filters) > 1 and self.values.issuperset(filters)

    def note(self, page: Page) -> None:
        known = len(self.words)
        self.words.update(map(hash, _WORD.findall(page.text)))
        is_echo = len(self.words) == known
        filters = _filters(page.url)
        if self.is_combination(page.url):
            self.combinations += 1
            self.idle_combinations += is_echo
        if filters and (is_echo or any(name.endswith("[]") for name in _names(filters))):
            self.echoes.append(page.url)
        self.values.update(filters)

    def facets(self) -> list[str]:
        return self.echoes if self.idle_combinations >= 2 else []


def _path(url: str) -> str:
    return place(url).partition("?")[0]


def _filters(url: str) -> list[str]:
    """The query as `name=value` for each value, less paging and the places in `f[0]`."""
    query = re.sub(r"(?:\[|%5B)\d*(?:\]|%5D)", "[]", url.partition("?")[2])
    pairs = (parameter.partition("=") for parameter in query.split("&") if parameter)
    return [
        f"{name}={value}"
        for name, _, values in pairs
        if not (_PAGING.fullmatch(name) and values.isdigit())
        for value in re.split(",|%2C", values)
    ]


def _names(parameters: list[str]) -> list[str]:
    return sorted({parameter.partition("=")[0] for parameter in parameters})


def _pattern(url: str) -> str:
    path, _, query = place(url).partition("?")
    host, *segments = path.split("/")
    segments = ["*" if _VARIABLE_SEGMENT.fullmatch(s) else s for s in segments]
    named = [segment for segment in segments if segment not in ("*", "")]
    if len(segments) > _DEEPEST or len(set(named)) < len(named):
        return f"{host}/{segments[0]}/…"
    names = "&".join(f"{name}=*" for name in _names(query.split("&"))) if query else ""
    return "/".join([host, *segments]) + (f"?{names}" if names else "")
