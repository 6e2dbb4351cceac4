"""URL patterns in which `*` stands for any text, as in `a.test/w?title=*&action=history`."""

import re

from sitewalk.errors import InputError
from sitewalk.web.limits import MAX_URL_BYTES
from sitewalk.web.urls import place, spellings, try_normalize, without_password

_SCHEME = re.compile(r"(?:https?|\*)://", re.I)
_ANY_SUBDOMAIN = re.compile(r"\*\.[^/*?]+\.[^/*?]+/")
_WILD_HOST = re.compile(r"[\w.:*-]+")


def matches(pattern: str, url: str) -> bool:
    """Whether `pattern` fits the whole of `url`, less its scheme and `www.`.

    Each piece between stars is searched for once, so no input makes this backtrack.
    """
    location = place(url)
    if names_host(pattern):  # A star in the host must not reach into the path.
        host, _, path = pattern.partition("/")
        its_host, _, its_path = location.partition("/")
        return _fits(host, its_host) and _fits(path, its_path)
    return _fits(pattern, location)


def names_host(pattern: str) -> bool:
    """True for `a.test/*.php` and `*.a.test/*`, and false for `*view=large*`."""
    return not pattern.startswith("*") or _ANY_SUBDOMAIN.match(pattern) is not None


def head(pattern: str) -> str:
    """The text that every match starts with."""
    return pattern.partition("*")[0]


def read_pattern(typed: str) -> str:
    """Spell a pattern as sitewalk spells URLs."""
    text = re.sub(r"\*+", "*", typed.strip().strip("\ufeff\u200b<>\"'").partition("#")[0])
    if len(text) > MAX_URL_BYTES:
        raise InputError(f"A pattern may be {MAX_URL_BYTES:,} characters long at most.")
    if scheme := _SCHEME.match(text):
        text = text[scheme.end() :]
    if not names_host(text):
        return _spelt(text)
    host, slash, rest = text.partition("/")
    if "?" in host:
        host, slash, rest = text[: text.index("?")], "/", text[text.index("?") :]
    if "*" not in host:
        host = place(spellings(f"{scheme[0].replace('*', 'https') if scheme else ''}{host}")[0])
    elif not _WILD_HOST.fullmatch(host):
        raise InputError(
            f"Cannot use {without_password(text)[:200]!r} as a pattern: it must fit a whole URL.\n"
            "Start it with a host, a slash or a star, as in '*view=large*'."
        )
    host = host.lower().removeprefix("www.").removesuffix("/")
    return f"{host}/{_spelt(rest) if slash else '*'}"


def _fits(pattern: str, text: str) -> bool:
    first, *pieces = pattern.split("*")
    if not pieces:
        return text == first
    last = pieces.pop()
    start, end = len(first), len(text) - len(last)
    if start > end or not text.startswith(first) or not text.endswith(last):
        return False
    for piece in pieces:
        if (found := text.find(piece, start, end)) < 0:
            return False
        start = found + len(piece)
    return True


def _spelt(text: str) -> str:
    """Piece by piece, because `normalize` would drop a whole parameter such as `utm_source=*`."""

    def spell(before: str, piece: str) -> str:
        url = try_normalize(f"{before}_{piece}_")
        return url[len(before) + 1 : -1] if url else piece

    path, mark, query = text.partition("?")
    parameters = (spell("http://a.test/?", parameter) for parameter in query.split("&"))
    return spell("http://a.test/", path) + mark + "&".join(parameters)
