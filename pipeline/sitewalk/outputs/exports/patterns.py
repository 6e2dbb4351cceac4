"""Prefixes as regular expressions that mean the same in POSIX, JavaScript and Python."""

import re
from urllib.parse import unquote

from sitewalk.web.urls import hostname

_TO_REWRITE = re.compile(r"(?:%[89A-F][0-9A-F])+|%[0-9A-F]{2}|[~.^$*+?()\[\]{}|\\]")
_ADDRESS = re.compile(r"\[.*|[\d.]+")


def hosts(prefix: str) -> list[str]:
    """The prefix's host and port, and their `www.` twin if there can be one."""
    host = prefix.partition("/")[0]
    return [host] if _ADDRESS.fullmatch(hostname(f"//{host}")) else [host, f"www.{host}"]


def start(prefix: str) -> str:
    """Matches a URL as far as the end of `prefix`."""
    twin = r"(www\.)?" if len(hosts(prefix)) > 1 else ""
    return f"^https?://{twin}{literal(prefix)}"


def separators(prefix: str) -> str:
    """What may follow `prefix` in a URL that it covers: `/lab` must not admit `/labour`."""
    return "&" if "?" in prefix else "/?"


def pattern(prefix: str) -> str:
    return f"{start(prefix)}([{separators(prefix)}]|$)"


def literal(text: str) -> str:
    """Matches `text` however a link spells it. sitewalk tidies spellings, and wget does not."""
    return _TO_REWRITE.sub(lambda found: _spellings(found[0]), text)


def _spellings(text: str) -> str:
    if text == "~":
        return "(~|%7[Ee])"
    if not text.startswith("%"):
        return "\\" + text
    escaped = "".join(f"[{c}{c.lower()}]" if c.isalpha() else c for c in text)
    bare = unquote(text)
    may_be_bare = bare in ' "<>^`{}' or (not bare.isascii() and "\ufffd" not in bare)
    return f"({literal(bare)}|{escaped})" if may_be_bare and bare.isprintable() else escaped
