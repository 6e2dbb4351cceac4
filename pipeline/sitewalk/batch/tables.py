"""Reads a table of URLs as people and spreadsheets save one, a row at a time."""

import csv
import io
import logging
import re
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import file_digest
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple, Protocol

import chardet

from sitewalk.batch import workbooks
from sitewalk.errors import InputError
from sitewalk.options import AnyPath

logger = logging.getLogger(__name__)

URL_NAMES = ["url", "urls", "website url", "site url", "website", "websites", "homepage"]
URL_NAMES += ["domain", "domains", "link", "links", "site", "sites", "host"]
_DELIMITERS = ",;\t|"
_CELL_ENDS = re.compile(r'[,;\t|"]')
_ADDRESS = re.compile(
    r"\w+://\S+|(?:[\w-]+\.)+(?!(?:[ct]sv|txt|xlsx?|ods)$)[^\W\d]{2,}\.?(?:[:/?]\S*)?"
    r"|(?:\d+\.){3}\d+(?:[:/]\S*)?|[\w.-]+:\d{2,5}/\S*|localhost(?:[:/]\S*)?"
)
_TITLE_ROWS = 30
_LINES_IN_A_CELL = 200
# What Excel and Windows save.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp874", "cp932"]
_ENCODINGS += ["gb18030", "cp949", "big5hkscs", *(f"cp{page}" for page in range(1250, 1259))]
_NOT_TEXT = (b"%PDF", b"\x1f\x8b", b"WARC/", b"sitewalk-model")
_EDGES = re.compile(r"^[\s\ufeff\u200b]+|(?<![\s\ufeff\u200b\x1a])[\s\ufeff\u200b\x1a]+$")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """At least as many as the header has."""


def tidy(cell: str) -> str:
    return _EDGES.sub("", cell)


def column_name(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


class Table(Protocol):
    header: list[str]
    url_column: int
    digest: str

    def rows(self) -> Iterator[Row]: ...


class UrlTable:
    """URLs that were given one by one. Each is a row, even an empty one."""

    def __init__(self, urls: Iterable[str]) -> None:
        self.header, self.url_column, self.digest = ["url"], 0, ""
        self._rows = [Row(number, [str(url)]) for number, url in enumerate(urls, 1)]

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)


class TableFile:
    """A file with no header is one column, `url`."""

    def __init__(self, name: str, text: IO[str], digest: str) -> None:
        self.name, self.digest, self._text = name, digest, text
        self.header, self.has_header = ["url"], False
        self._delimiter, self._header_line = ",", 0
        self._find_header()
        self.url_column = self.column(URL_NAMES) or 0

    def column(self, names: Sequence[str]) -> int | None:
        """The place of the column that has the earliest of `names`."""
        header = [column_name(cell) for cell in self.header]
        name = next((name for name in names if name in header), None)
        if name and header.count(name) > 1:
            raise InputError(f"{self.name} has two columns named {name}.\nRename one of them.")
        return header.index(name) if name else None

    def rows(self) -> Iterator[Row]:
        """Every row that is not blank, a comment or the header again. One pass at a time."""
        self._text.seek(0)
        lines = islice(enumerate(self._text, 1), self._header_line, None)
        width = len(self.header)
        for line, cells in _records(lines, self._delimiter, width):
            while cells and not tidy(cells[-1]) and len(cells) > width:
                cells.pop()
            is_comment = tidy(cells[0]).startswith("#") and not any(map(tidy, cells[1:]))
            if any(map(tidy, cells)) and not is_comment and list(map(tidy, cells)) != self.header:
                if width == 1:  # A URL may hold commas.
                    cells = [self._delimiter.join(cells)]
                yield Row(line, cells + [""] * (width - len(cells)))

    def _find_header(self) -> None:
        # The separator is the one that shows a column of URLs. A sniffer such as CleverCSV finds
        # no header below title rows, and may split a plain list at the commas in its URLs.
        filled = ((n, line) for n, line in enumerate(self._text, 1) if line.strip(",;\t \r\n"))
        sample = list(islice(filled, _TITLE_ROWS))
        found: list[tuple[int, bool, int, str, list[str]]] = []
        for number, line in sample:
            cells = list(map(tidy, _CELL_ENDS.split(line)))
            is_header = any(column_name(cell) in URL_NAMES and "." not in cell for cell in cells)
            # A header may have a column such as `site.name`, but no URL stands before its own.
            if any(map(_ADDRESS.fullmatch, cells[:1] if is_header and not found else cells)):
                break  # Nothing below the first URL is a header.
            if "://" in line:
                continue
            for delimiter in _DELIMITERS:
                cells = [tidy(cell) for cell in _split(line, delimiter)]
                names = [column_name(cell) for cell in cells if "." not in cell]
                if set(names) & set(URL_NAMES):
                    found.append((sum(map(bool, cells)), "url" in names, -number, delimiter, cells))
        if found:
            # A title above the header may say "Websites" too, but has fewer cells.
            _, _, line_before, self._delimiter, cells = max(found, key=lambda f: f[:3])
            while not cells[-1]:
                cells.pop()
            self.header, self.has_header, self._header_line = cells, True, -line_before
        elif len(sample) > 1 and any(_has_columns(sample, d) for d in _DELIMITERS):
            raise InputError(
                f"{self.name} has several columns, but none named url.\n"
                "Start it with a header row, and name the column of addresses url."
            )


@contextmanager
def open_table(path: AnyPath) -> Iterator[TableFile]:
    """`-` is standard input. It reads a copy, so the file may change during a long job."""
    with tempfile.TemporaryFile() as copy:
        try:
            if path == "-":
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with Path(path).expanduser().open("rb") as file:
                    shutil.copyfileobj(file, copy)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.\nCheck the path.") from error
        copy.seek(0)
        digest = file_digest(copy, "sha256").hexdigest()
        copy.seek(0)
        start = copy.read(16)
        copy.seek(0)
        if start.startswith(workbooks.SIGNATURES):
            yield _best_sheet(copy, str(path), digest)
            return
        # Rows of plain ASCII say nothing of the encoding, and would drown those that do.
        telling = b"".join(
            islice((row for row in copy if b"\0" in row or not row.isascii()), 2_000)
        )
        encoding = chardet.detect(telling, include_encodings=_ENCODINGS)["encoding"]
        if encoding is None or start.startswith(_NOT_TEXT):
            raise InputError(
                f"Cannot read {path}: it is not a text file.\n"
                "Give a CSV or Excel file, or a URL on each line."
            )
        copy.seek(0)
        yield TableFile(str(path), io.TextIOWrapper(copy, encoding, "replace"), digest)


def _best_sheet(file: IO[bytes], name: str, digest: str) -> TableFile:
    """The first sheet with a column of URLs, or else the first."""
    tables, refusals = {}, []
    for sheet, text in workbooks.sheets_as_csv(file, name):
        try:
            tables[sheet] = TableFile(name, text, digest)
        except InputError as refusal:
            refusals.append(refusal)
    headed = {sheet: table for sheet, table in tables.items() if table.has_header}
    if refusals and not headed:
        raise refusals[0]
    sheets = headed or tables or {"": TableFile(name, io.StringIO(), digest)}
    first, *others = sheets
    if others:
        logger.warning("%s: reading the sheet %s, and not %s.", name, first, ", ".join(others))
    return sheets[first]


def _has_columns(sample: list[tuple[int, str]], delimiter: str) -> bool:
    wide = [line for _, line in sample if sum(map(bool, _split(line, delimiter))) > 1]
    return len(wide) > 0.8 * len(sample)


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return line.rstrip("\n").split(delimiter)


def _records(lines: Iterator[tuple[int, str]], delimiter: str, width: int) -> Iterator[Row]:
    """A quote that is never closed spoils its own row, and does not swallow those below."""
    ahead: deque[tuple[int, str]] = deque()
    while True:
        ahead.extend(islice(lines, _LINES_IN_A_CELL - len(ahead)))
        if not ahead:
            return
        number, line = ahead[0]
        reader = csv.reader(
            (text for _, text in ahead), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = [], 0
        if not used or (used > 1 and (width == 1 or any(cells[width:]))):
            text = line.rstrip("\n")
            cells = _split(text if text.count('"') % 2 == 0 else text.replace('"', ""), delimiter)
            used = 1
        for _ in range(used):
            ahead.popleft()
        yield Row(number, cells or [""])
