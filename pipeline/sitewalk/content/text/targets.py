"""The targets of links and images: as they are written, left out, and compared."""

import re
from contextlib import suppress
from urllib.parse import quote, unquote

from sitewalk.web.links import MASKED_EMAIL
from sitewalk.web.urls import looks_like_file, try_normalize

_UNSAFE = re.compile(r"[^\w%/:?#@!$&'*+,;=.~-]", re.A)
# A secret of the visit has no place in an export. Not `tokenizer`, nor the French `annonce`.
_AGAINST_FORGERY = re.compile(
    r"(?<=[?&])[\w-]*(?:token(?!i[sz])|(?<!an)nonce|sectok|csrf|sesskey)[\w-]*=[^&]*&?", re.I
)

_TOKEN = re.compile(r"(\\.|(?P<ticks>`+).*?(?<!`)(?P=ticks)(?!`)|!?\[|\]\([^()\s]*\))")
_ADDRESS = r"(https?://[^/()\s]*+)([^()\s?#]*+)([^()\s]*+)\)"
_TARGET = re.compile(rf"\]\({_ADDRESS}")
_TARGET_WITH_A_VALUE = re.compile(rf"\]\((?=[^()\s=]*+=|[^()\s#]*+#[0-9a-f]{{8}}){_ADDRESS}")
_HEX_FRAGMENT = re.compile(r"#[0-9a-f]{8}")
# What a machine makes up, and no writer would.
_OPAQUE = re.compile(
    r"""\d{10}  # Seconds since 1970.
    | \d{4}-?\d\d-?\d\dT\d\d  # An instant.
    | (?<![a-z]) (?=[a-f]*+\d) (?=\d*+[a-f]) [\da-f]{8}  # Hex.
    | (?<![^\W_]) (?=[^\W_]{12}) \d*+ (?:[a-zA-Z]++\d++){2}  # Letters and digits by turns.
    | ^ (?=[\w%+=-]{20,}$) (?:[^A-Z]*+[A-Z]++[^A-Z]){4}  # Both cases by turns.
    """,
    re.X,
)
_LONGEST_LABEL = 2_000
_VALUE = re.compile(r"(?<=[=#])[^&#]+")
_SEGMENT = re.compile(r"[^/]+")


def link_target(url: str) -> str:
    return quote(url, safe="%/:?#[]@!$&'*+,;=") if _UNSAFE.search(url) else url


class Targets:
    """Makes a page's references absolute."""

    def __init__(self, base: str) -> None:
        self._base = base
        self._links: dict[str, str | None] = {}

    def of_link(self, reference: str) -> str | None:
        """None for a place in the page itself, and for what is no address."""
        if f"{MASKED_EMAIL}#" in reference:
            address = unmasked_email(reference.rpartition("#")[2])
            return link_target(f"mailto:{address}") if address else None
        reference, mark, fragment = reference.strip().partition("#")
        if reference not in self._links:
            self._links[reference] = self._absolute(reference) if reference else None
        url = self._links[reference]
        return url and link_target(url + mark + fragment)

    def of_image(self, reference: str) -> str | None:
        url = try_normalize(reference, self._base)
        return url and link_target(url)

    def _absolute(self, reference: str) -> str | None:
        if reference.startswith("mailto:"):  # Some sites escape other letters at each visit.
            address, mark, query = reference.partition("?")
            return unquote(address) + mark + query
        url = try_normalize(reference, self._base)
        if url and "?" in url and not looks_like_file(url):
            return _AGAINST_FORGERY.sub("", url).rstrip("?&")
        return url


def unmasked_email(masked: str) -> str:
    """Cloudflare's mask is hex: a key that is new at each visit, then each byte XOR that key."""
    with suppress(ValueError):
        key, *codes = bytes.fromhex(masked)
        return bytes(code ^ key for code in codes).decode()
    return ""


def without_targets(markdown: str) -> str:
    """Each link and image of a paragraph as its words alone."""
    if "](" not in markdown:
        return markdown
    parts, opened, end = [], [], 0
    for token in _TOKEN.finditer(markdown):
        parts += [markdown[end : token.start()], token[0]]
        end = token.end()
        if token[0] in ("[", "!["):
            opened.append(len(parts) - 1)
        elif token[0].startswith("](") and opened:
            parts[opened.pop()] = parts[-1] = ""
    return "".join(parts) + markdown[end:]


def without_what_varies(markdown: str) -> str:
    """For comparing two visits: signatures, deadlines and build numbers are known by their shape.

    The query of a picture or a file only says how it is delivered, unless a script serves it.
    """

    def lasting(found: re.Match[str]) -> str:
        origin, path, rest = found.groups()
        label = markdown.rfind("[", max(0, found.start() - _LONGEST_LABEL), found.start())
        image = (
            label > 0 and markdown[label - 1] == "!" and "]" not in markdown[label : found.start()]
        )
        if not (image or "=" in rest or _HEX_FRAGMENT.match(rest)):
            return found[0]
        if "=" in rest and looks_like_file(origin + path):
            rest = ""
        path = _SEGMENT.sub(_unless_opaque, path) if image else path
        return f"]({origin}{path}{_VALUE.sub(_unless_opaque, rest)})"

    return (_TARGET if "![" in markdown else _TARGET_WITH_A_VALUE).sub(lasting, markdown)


def _unless_opaque(found: re.Match[str]) -> str:
    return "" if _OPAQUE.search(found[0][:200]) else found[0]
