"""Rules as regular expressions that mean the same in POSIX, JavaScript and Python."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import unquote

from sitewalk.web.globs import names_host
from sitewalk.web.urls import hostname

_TO_REWRITE = re.compile(r"(?:%[89A-F][0-9A-F])+|%[0-9A-F]{2}|[~.^$*+?()\[\]{}|\\]")
_ADDRESS = re.compile(r"\[.*|[\d.]+")
Spell = Callable[[str], str]


class Selector(NamedTuple):
    """A prefix without its last slash, or a pattern for the whole URL."""

    text: str
    is_pattern: bool = False


def hosts(prefix: str) -> list[str]:
    """The prefix's host and port, and their `www.` twin if there can be one."""
    host = prefix.partition("/")[0]
    return [host] if _ADDRESS.fullmatch(hostname(f"//{host}")) else [host, f"www.{host}"]


def literal(text: str) -> str:
    """Matches `text` however a link spells it. sitewalk tidies spellings, and wget does not."""
    return _TO_REWRITE.sub(lambda found: _spellings(found[0]), text)


def start(prefix: str, spell: Spell = literal) -> str:
    """Matches a URL as far as the end of `prefix`."""
    twin = r"(www\.)?" if len(hosts(prefix)) > 1 else ""
    return f"^https?://{twin}{spell(prefix)}"


def separators(prefix: str) -> str:
    """What may follow `prefix` in a URL that it covers: `/lab` must not admit `/labour`."""
    return "&" if "?" in prefix else "/?"


def regex(selector: Selector, spell: Spell = literal) -> str:
    if selector.is_pattern:
        return f"{wild_start(selector.text, spell)}$"
    return f"{start(selector.text, spell)}([{separators(selector.text)}]|$)"


def wild_start(pattern: str, spell: Spell = literal) -> str:
    """As `start`, with `*` for any text."""
    if not names_host(pattern):
        return f"^https?://{wild(pattern, spell)}"
    host, slash, rest = pattern.partition("/")
    opening = start(host, lambda text: "[^/]*".join(map(literal, text.split("*"))))
    return opening + wild(slash + rest, spell)


def wild(text: str, spell: Spell) -> str:
    return ".*".join(map(spell, text.split("*")))


def unless(expression: str, exceptions: Iterable[str]) -> str:
    """Needs lookahead, which POSIX lacks."""
    return "^" + "".join(f"(?!{exception[1:]})" for exception in exceptions) + expression[1:]


def _spellings(text: str) -> str:
    if text == "~":
        return "(~|%7[Ee])"
    if not text.startswith("%"):
        return "\\" + text
    escaped = "".join(f"[{c}{c.lower()}]" if c.isalpha() else c for c in text)
    bare = unquote(text)
    may_be_bare = bare in ' "<>^`{}' or (not bare.isascii() and "\ufffd" not in bare)
    return f"({literal(bare)}|{escaped})" if may_be_bare and bare.isprintable() else escaped
