"""Prefixes as regular expressions that mean the same in POSIX, JavaScript and Python."""

import re

from sitewalk.web.urls import hostname

_TO_REWRITE = re.compile(r"%[0-9A-F]{2}|[~.^$*+?()\[\]{}|\\]")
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
    """Matches `text`, also in the spellings that only sitewalk takes for the same."""
    return _TO_REWRITE.sub(_rewrite, text)


def _rewrite(found: re.Match[str]) -> str:
    if found[0] == "~":
        return "(~|%7[Ee])"
    if found[0].startswith("%"):
        return "".join(f"[{c}{c.lower()}]" if c.isalpha() else c for c in found[0])
    return "\\" + found[0]
