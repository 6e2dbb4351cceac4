"""One spelling for each URL, and the parts of a URL that the other stages compare."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

import ada_url

from sitewalk.errors import InputError
from sitewalk.web.limits import MAX_URL_BYTES

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_ESCAPE = re.compile("%[0-9a-fA-F]{2}")
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")
_PATH_SESSION = re.compile(
    r";(?:jsessionid|phpsessid|sessionid|sid)=[^/;]*|/\(S\([a-z0-9]{24}\)\)", re.I
)
_NOISE_PARAMETER = re.compile(
    r"(?:utm_\w+|[fgd]clid|fbclid|msclkid|yclid|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|igshid"
    r"|jsessionid|phpsessid|aspsessionid\w*|oscsid|zenid|cfid|cftoken)(?:=.*)?",
    re.I,
)
_MAYBE_SESSION = re.compile(r"(?<=[?&])(?:sid|sess(?:ion)?_?id)=\d*[a-z][a-z0-9]*(?=&|$)", re.I)
_INDEX_FILE = re.compile(r"(?<=/)(?:index|default)\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm)$", re.I)
_FILE_EXTENSION = re.compile(
    r"pdf|e?ps|dvi|rtf|docx?|xlsx?|pptx?|od[tsp]|epub|mobi"
    r"|zip|t?gz|bz2|xz|zst|7z|rar|tar|z|iso|dmg|exe|msi|apk|deb|rpm|jar|whl"
    r"|jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|xbm|woff2?|ttf|css"
    r"|mp[34]|m4[av]|mpe?g|mov|avi|mkv|webm|wmv|flv|ogg|wav|flac|swf",
    re.I,
)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.I)
_HOST = re.compile(r"\[[0-9a-f:.]+\]|[a-z0-9_-]+(?:\.[a-z0-9_-]+)*")
_USER_INFO = re.compile(r"(?:(?<=//)|^)[^/@\s]*:(?!//|\d+/)[^\s]*@|(?<=//)[^/?#\s]*@")
_BARE_USER = re.compile(r"^([\s<\"']*)[^/?#\s]*@")


def normalize(url: str, base: str | None = None) -> str | None:
    """Spell `url` as browsers do, less its fragment, password, tracking and session ids.

    Returns None for any scheme but http and https. Raises ValueError if it is malformed.
    """
    joined = ada_url.join_url(base or url, url).partition("#")[0]
    if not joined.startswith(("http://", "https://")):
        return None
    scheme, _, authority, rest = joined.split("/", 3)
    host = authority.rpartition("@")[2].replace(".:", ":").rstrip(".")
    if "%" in rest:
        rest = _ESCAPE.sub(_tidy_escape, rest)
    path, _, query = rest.partition("?")
    path = "/" + path
    if ";" in path or "(" in path:
        path = _PATH_SESSION.sub("", path) or "/"
    if query:
        query = "&".join(p for p in query.split("&") if p and not _NOISE_PARAMETER.fullmatch(p))
    tidy = f"{scheme}//{host}{path}?{query}" if query else f"{scheme}//{host}{path}"
    if len(tidy) > MAX_URL_BYTES:
        raise ValueError(f"it is longer than {MAX_URL_BYTES:,} bytes")
    if not host or host[0] == ":":
        raise ValueError("it has no host")
    # Undoing an escape or dropping a session id can uncover something else to tidy.
    return tidy if tidy == joined else normalize(tidy)


def session_in(url: str) -> str:
    """A parameter such as `sid=c0ffee…`, which may name a visit or a thing, such as a talk."""
    found = _MAYBE_SESSION.search(url) if "=" in url else None
    return found[0] if found and len(found[0].partition("=")[2]) >= 16 else ""


def without_session(url: str) -> str:
    session = session_in(url)
    return (session and try_normalize(url.replace(session, ""))) or url


def with_route(url: str) -> str | None:
    """As `try_normalize`, but keeping a fragment such as `#/one`, which an app takes for a page."""
    plain, fragment = try_normalize(url), url.partition("#")[2]
    if plain and fragment.startswith(("/", "!")) and fragment.strip("/!"):
        return ada_url.join_url(plain, f"#{fragment[:500]}")
    return plain


def join(base: str, reference: str) -> str:
    """The URL exactly as a browser would request it, with any session id still in it."""
    return ada_url.replace_url(ada_url.join_url(base, reference), username="", password="", hash="")


def login_in(typed: str) -> tuple[str, str] | None:
    """The user and password in a URL that `spellings` accepts."""
    if "@" not in typed:
        return None
    url = ada_url.URL(_attempts(typed)[0])
    return (unquote(url.username), unquote(url.password)) if url.username else None


def try_normalize(url: str, base: str | None = None) -> str | None:
    """As `normalize`, with None for a malformed URL too."""
    try:
        return normalize(url, base)
    except ValueError:
        return None


def _tidy_escape(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if _UNRESERVED.match(character) else escape[0].upper()


def spellings(typed: str) -> list[str]:
    """The URLs that a person may mean by `typed`, the likeliest first."""
    text, attempts = typed.strip(), _attempts(typed)
    cause = "it is not an http or https address"
    try:
        urls = [url for attempt in attempts if (url := normalize(attempt))]
    except ValueError as error:
        urls, cause = [], "it is malformed" if str(error) == "Invalid URL" else str(error)
    is_path = text.startswith((".", "\\")) or (text.startswith("/") and not text.startswith("//"))
    if urls and not is_path and _HOST.fullmatch(hostname(urls[0])):
        return urls
    raise InputError(
        f"Cannot use {as_shown(text)[:200]!r} as a URL: {cause}.\n"
        "Write it like https://example.org/docs/"
    )


def _attempts(typed: str) -> list[str]:
    text = typed.strip().strip("\ufeff\u200b<>\"'")
    return [text] if _SCHEME.match(text) else [f"https://{text}", f"http://{text}"]


def twins(url: str) -> list[str]:
    """The URL with either scheme, with and without `www.`."""
    rest = url.partition("://")[2]
    other = rest.removeprefix("www.") if rest.startswith("www.") else f"www.{rest}"
    return [f"{scheme}://{location}" for location in (rest, other) for scheme in ("https", "http")]


def without_password(text: str) -> str:
    """`text` with the user and password of any URL in it removed, for messages."""
    return _USER_INFO.sub("", text)


def as_shown(typed: str) -> str:
    """A seed as the user typed it, perhaps with no scheme, less its user and password."""
    return _BARE_USER.sub(r"\1", without_password(typed))


def origin(url: str) -> str:
    """`https://a.test:8080` for `https://a.test:8080/x`."""
    return url[: url.index("/", 8)]


def hostname(url: str) -> str:
    """The host without its port."""
    authority = url.split("/", 3)[2]
    return authority if authority.endswith("]") else authority.rsplit(":", 1)[0]


def path_of(url: str) -> str:
    return url[url.index("/", 8) :].partition("?")[0]


def place(url: str) -> str:
    """The URL without scheme and `www.`, which seldom tell sites apart: `a.test/x?q`."""
    return url.partition("://")[2].removeprefix("www.")


def without_index(url: str) -> str:
    """`/d/` for `/d/index.html`."""
    path, mark, query = url.partition("?")
    return _INDEX_FILE.sub("", path) + mark + query


@lru_cache(maxsize=16_384)
def looks_like_file(url: str) -> bool:
    """Whether the name alone shows a document, image or download, which is never requested."""
    stem, dot, extension = url.partition("?")[0].rpartition("/")[2].rpartition(".")
    return bool(dot and _FILE_EXTENSION.fullmatch(extension) and ":" not in stem)


@lru_cache(maxsize=16_384)
def registered_domain(host: str) -> str:
    """`a.co.uk` for `www.a.co.uk`, and `x.github.io` for itself. An address stays as it is."""
    if host.endswith("]") or host.rpartition(".")[2].isdigit():
        return host
    return _public_suffixes("xn--" in host).privatesuffix(host) or host


@cache
def _public_suffixes(with_punycode: bool) -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_encoded_idn=with_punycode)  # Encoding them is most of the cost.
