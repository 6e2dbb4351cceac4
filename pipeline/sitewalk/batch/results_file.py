"""The CSV file of `classify --out`, written a row at a time."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Self

from sitewalk.batch.tables import Table, column_name
from sitewalk.content.plain import as_cell
from sitewalk.topics.answer import Topic

COLUMNS = ["status", "label", "confidence", "runner_up", "words", "site", "reason"]
COLUMNS += ["subtopic", "moved_to"]


class ResultsFile:
    """While it is unfinished, a note beside it says which job may go on with it."""

    def __init__(self, path: Path, table: Table, job: str, *, may_resume: bool) -> None:
        self._width, self._url_column = len(table.header), table.url_column
        self._note = path.with_name(f"{path.name}.unfinished")
        self._is_file = path.is_file() or not path.exists()
        self.resumed: Counter[str] = Counter()
        """The statuses of the rows that an earlier run wrote."""
        if may_resume and path.is_file() and self._note.is_file():
            is_same_job = self._note.read_bytes() == job.encode()
            self.resumed = self._keep_whole_rows(path) if is_same_job else Counter()
        mode = "a" if self.resumed else "w"
        self._file = path.open(mode, encoding="utf-8", errors="replace", newline="")
        self._writer = csv.writer(self._file)
        if not self.resumed:
            self._writer.writerow(_header(table))
            if self._is_file:
                self._note.write_text(job)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._file.close()
        if error is None and self._is_file:
            self._note.unlink(missing_ok=True)

    def write(self, cells: list[str], topic: Topic) -> None:
        own = [*cells[: self._width - 1], ",".join(cells[self._width - 1 :])]
        own[self._url_column] = as_cell(topic.url)
        runner_up = topic.runners_up[0].label if topic.runners_up else ""
        confidence = "" if topic.confidence is None else str(topic.confidence)
        found = (topic.status, topic.label, confidence, runner_up, ", ".join(topic.words))
        more = (topic.site, topic.reason, topic.subtopic, topic.moved_to)
        self._writer.writerow([*own, *(as_cell(cell or "") for cell in (*found, *more))])
        self._file.flush()

    def _keep_whole_rows(self, path: Path) -> Counter[str]:
        statuses: Counter[str] = Counter()
        with path.open("r+b") as file:
            end = 0
            for record in _whole_records(file):
                cells = _cells(record)
                if len(cells) != self._width + len(COLUMNS):
                    break
                if end:
                    statuses[cells[self._width]] += 1
                end += len(record)
            file.truncate(end)
        return statuses


def _header(table: Table) -> list[str]:
    """The user's columns, renamed where they would hide one of ours."""
    taken = {column_name(name) for name in ("url", *COLUMNS)}
    names = []
    for column, name in enumerate(table.header):
        if column == table.url_column:
            name = "url"
        elif column_name(name) in taken:
            while column_name(name) in taken or name in table.header:
                name = f"input_{name}"
        names.append(name)
    return [*names, *COLUMNS]


def _whole_records(file: IO[bytes]) -> Iterator[bytes]:
    record = b""
    for line in file:
        record += line
        if record.endswith(b"\r\n") and record.count(b'"') % 2 == 0:
            yield record
            record = b""


def _cells(record: bytes) -> list[str]:
    try:
        return next(csv.reader([record.decode(errors="replace")]))
    except csv.Error:
        return []
