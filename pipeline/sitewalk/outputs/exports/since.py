"""The rows that differ from an earlier export."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from w3lib.encoding import read_bom

from sitewalk.errors import InputError
from sitewalk.outputs.exports.tables import Row
from sitewalk.outputs.selection import Selection
from sitewalk.store.history import history_of
from sitewalk.web.urls import place

Key = Literal["url", "id"]

_LONGEST_LINE = 256 * 1024**2
_FORMATS = {"url": "jsonl", "id": "chunks"}


class _Known(NamedTuple):
    """What is kept of a row of the earlier export."""

    url: str
    hash: str
    title: object
    """None if the row had none."""


def differences(view: Selection, rows: Iterable[Row], key: Key) -> Iterator[Row]:
    """All the rows, unless `--since` was given. Rows that have gone come last."""
    path = view.options.since
    if path is None:
        return iter(rows)
    known = _read(path, key)
    urls = dict.fromkeys(row.url for row in known.values())
    had = [*history_of(view.site).lost(), *view.site.former_homes]
    places = set(map(place, [*had, *(d.url for d in view.decisions.values() if d.in_site)]))
    if places.isdisjoint(map(place, urls)):
        cause = f"it is of another site than {view.home}, such as {next(iter(urls))[:200]!r}"
        raise _unusable(path, cause, key)
    return _compared(rows, known, key)


def _compared(rows: Iterable[Row], known: dict[str, _Known], key: Key) -> Iterator[Row]:
    for row in rows:
        old = known.pop(row[key], None)
        if old is None or old.hash != row["hash"] or old.title not in (None, row["title"]):
            yield row | {"change": "changed" if old else "added"}
    for name, old in known.items():
        yield {key: name, "url": old.url, "hash": old.hash, "change": "gone"}


def _read(path: Path, key: Key) -> dict[str, _Known]:
    """A whole export, and after it any differences that were appended."""
    known: dict[str, _Known] = {}
    for number, line in _lines(path, key):
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            raise _unusable(path, f"line {number:,} is not whole JSON", key) from None
        if fault := _fault(row, key, is_first=not known):
            raise _unusable(path, f"line {number:,} {fault}", key)
        if row.get("change") == "gone":
            known.pop(row[key], None)
        else:
            known[row[key]] = _Known(row["url"], row["hash"], row.get("title"))
    if not known:
        raise _unusable(path, "it has no rows", key)
    return known


def _fault(row: object, key: Key, is_first: bool) -> str | None:
    if not isinstance(row, dict):
        return "is not a JSON object"
    if key == "url" and "id" in row and "headings" in row:
        return "is a chunk, not a page"
    if missing := [name for name in ("url", "hash", key) if not isinstance(row.get(name), str)]:
        return f"has no {missing[0]!r}"
    if not (row["url"] + row["hash"] + row[key]).isprintable():
        return "has a character that no export writes"
    if is_first and "change" in row:
        return "is a difference, with no whole export before it"
    return None


def _lines(path: Path, key: Key) -> Iterator[tuple[int, str]]:
    try:
        with path.open("rb") as file:
            encoding, mark = read_bom(file.peek(4))
            file.read(len(mark or b""))
            text = io.TextIOWrapper(file, encoding or "utf-8")
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if line.strip():
                    yield number, line
    except OSError as error:
        raise _unusable(path, (error.strerror or str(error)).lower(), key) from error
    except UnicodeError:
        raise _unusable(path, "it is not UTF-8 text", key) from None


def _unusable(path: Path, cause: str, key: Key) -> InputError:
    return InputError(
        f"Cannot compare with {path}: {cause}.\n"
        f"Give --since an earlier --format {_FORMATS[key]} export of this site, or leave it out."
    )
