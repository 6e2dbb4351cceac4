"""Refuses, before it is sent, a query that could write or reach outside the store."""

import re
from itertools import pairwise

from sitewalk.errors import InputError

_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`"""
    r"""|[.:$][^\W\d]\w*|[^\W\d]\w*|[!-~]""",
    re.S,
)
# What may stand before the first clause: EXPLAIN, or a version and options of the language.
_PREAMBLE = re.compile(r"(?:(?:EXPLAIN|PROFILE) |CYPHER (?:\d )*(?:\w+ = \w+ )*)*")
_OPENINGS = (
    "MATCH",
    "OPTIONAL",
    "UNWIND",
    "WITH",
    "RETURN",
    "CALL",
    "LET",
    "FILTER",
    "FOR",
    "WHEN",
    "{",
)
_HARMLESS_CALL = re.compile(
    r"[{(]|SHOW_TABLES |TABLE_INFO |SHOW_CONNECTION |DB_VERSION "
    r"|DB \.(LABELS|RELATIONSHIPTYPES|PROPERTYKEYS|SCHEMA) "
)
# Neo4j undoes such an escape before it looks for keywords and quotation marks, and Ladybug reads
# on past such an end of a comment. Either would hide a clause from this check.
_AMBIGUOUS = re.compile(r"\\u+[0-9a-fA-F]{4}|\*\*/")


def check_read_only(cypher: str) -> None:
    """A read-only database stops writes to the graph, but not those to files; this does."""
    tokens = [t.upper() for t in _TOKEN.findall(cypher) if not t.startswith(("//", "/*"))]
    while tokens[-1:] == [";"]:
        tokens.pop()
    if not tokens:
        raise InputError("The query is empty.\nTry: MATCH (s:Site) RETURN s.home")
    if ";" in tokens:
        raise InputError("query runs one statement at a time.")
    if found := _AMBIGUOUS.search(cypher):
        raise InputError(f"query is read-only, and cannot be sure of that with {found[0]} in it.")
    called = [" ".join(tokens[at + 1 : at + 4]) for at, word in enumerate(tokens) if word == "CALL"]
    pairs = list(pairwise(tokens))
    if (
        _PREAMBLE.sub("", " ".join(tokens), count=1).partition(" ")[0] not in _OPENINGS
        or any(word == "LOAD" and then in ("FROM", "CSV", "WITH") for word, then in pairs)
        # APOC's functions run Cypher that is given to them as text.
        or any(word.strip("`").startswith("APOC") and then[0] in ".(" for word, then in pairs)
        or not all(map(_HARMLESS_CALL.match, called))
    ):
        raise read_only_error()


def read_only_error() -> InputError:
    return InputError(
        "query is read-only: it cannot change the store, or read or write files.\n"
        "Try: MATCH (s:Site) RETURN s.home"
    )
