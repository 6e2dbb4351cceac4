"""The header lines of a response, as one value for each name."""

from collections.abc import Iterable

# Several lines of these are one list (RFC 9110, 5.3). Of any other, the first line counts.
_LISTS = ("content-encoding", "transfer-encoding", "link", "vary", "cache-control", "x-robots-tag")


def header_fields(lines: Iterable[tuple[bytes, bytes]]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for written, raw in lines:
        name = written.decode("latin-1").strip().lower()
        value = raw.decode("utf-8", "replace").strip()
        if name not in fields:
            fields[name] = value
        elif name in _LISTS:
            fields[name] += f", {value}"
    return fields
