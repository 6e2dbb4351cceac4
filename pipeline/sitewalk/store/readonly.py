"""Refuses, before it is sent, a query that could write or reach outside the store."""

import re

from sitewalk.errors import InputError

_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`"""
    r"""|[.:$][^\W\d]\w*|[^\W\d]\w*|[!-~]""",
    re.S,
)
# What may stand before the first clause: EXPLAIN, or a version and options of the language.
_PREAMBLE = re.compile(r"(?:(?:EXPLAIN|PROFILE) |CYPHER (?:\d )*(?:\w+ = \w+ )*)*")
_OPENING = re.compile(r"(?:MATCH|OPTIONAL|UNWIND|WITH|RETURN|CALL|LET|FILTER|FOR|WHEN|SHOW|\{) ")
_NAME = r"(?:\w+|`[^`]*`)"
_CALLED = re.compile(rf"(?<!\S)CALL ({_NAME}(?: \.\w+| \. {_NAME})*|\S*)")
_FUNCTION = re.compile(rf"(?<!\S)({_NAME}(?: \.\w+| \. {_NAME})+) \(")
# The database's read mode stops what writes to the graph. Its procedures that count as reading may
# still export, run Cypher that they get as text, or administer, and a plug-in's may do anything.
_READS = re.compile(
    r"""[{(] | SHOW_\w+ | (?!FILE_)\w+_(?:INFO|VERSION) | CURRENT_SETTING
    | DB\.(?:LABELS|RELATIONSHIPTYPES|PROPERTYKEYS|INFO|PING|AWAITINDEX\w*|SCHEMA\..+
        |STATS\.(?:RETRIEVE\w*|STATUS)|INDEX\.\w+\.(?:QUERY|LIST|AWAIT)\w+)
    | DBMS\.(?:COMPONENTS|INFO|SHOWCURRENTUSER|LISTCAPABILITIES)
    | GDS\.(?!.*(?:EXPORT|CYPHER|BACKUP|RESTORE|ARROW|FEATURES|CONFIG\.
        |MODEL\.(?:STORE|LOAD|DELETE|PUBLISH))).+
    | APOC\.(?:AGG|ALGO|COLL|CONVERT|DATE|MAP|MATH|META|NEIGHBORS|NUMBER|PATH|TEMPORAL|TEXT)\..+
    | (?:DATE|(?:LOCAL)?(?:DATE)?TIME|DURATION|POINT|VECTOR|COLL|STRING)\..+""",
    re.X,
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
    words = " ".join("''" if token[0] in "'\"" else token for token in tokens) + " "
    names = [*_CALLED.findall(words), *_FUNCTION.findall(words)]
    if (
        not _OPENING.match(_PREAMBLE.sub("", words, count=1))
        or re.search(r"(?<!\S)(?:LOAD (?:FROM|CSV|WITH)|TERMINATE TRANSACTIONS?) ", words)
        or not all(_READS.fullmatch(re.sub("[ `]", "", name)) for name in names)
    ):
        raise read_only_error()


def read_only_error() -> InputError:
    return InputError(
        "query is read-only: it cannot change the store, or use files or the network.\n"
        "Try: MATCH (s:Site) RETURN s.home"
    )
