"""One open Ladybug file."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import ladybug

from sitewalk.store.cypher import load
from sitewalk.web.limits import MB

# Left to itself, Ladybug takes 80% of the memory and maps 8 TB.
_BUFFER_POOL_BYTES = 512 * MB
_LEAST_MAPPED_BYTES = 256 * MB
_COPY_BYTES = 160 * MB  # Each load writes its whole table again, and a larger one takes memory.


class Engine:
    def __init__(self, path: Path, *, expected_bytes: int, read_only: bool = False) -> None:
        mapped = 1 << (max(_LEAST_MAPPED_BYTES, expected_bytes) - 1).bit_length()
        self.mapped_bytes = mapped
        self._database = ladybug.Database(
            path, buffer_pool_size=_BUFFER_POOL_BYTES, max_db_size=mapped, read_only=read_only
        )
        self._connection = ladybug.Connection(self._database)
        self.run("settings")

    def run(self, name: str, **parameters: object) -> list[list[Any]]:
        with self.execute(load(name, "embedded"), parameters) as result:
            return list(result)  # type: ignore[arg-type]

    def execute(self, cypher: str, parameters: dict[str, object]) -> ladybug.QueryResult:
        results = self._connection.execute(cypher, parameters)
        return results[-1] if isinstance(results, list) else results

    def copy(self, name: str, lines: Iterable[str]) -> None:
        """Load lines of CSV in bulk, which is ten times as fast as creating rows one by one."""
        remaining = iter(lines)
        with tempfile.TemporaryDirectory(prefix="sitewalk-") as folder:
            path = Path(folder, "rows.csv")
            # COPY takes no parameter, so the name of our own file goes into the text.
            quoted = "'" + path.as_posix().replace("\\", "\\\\").replace("'", "\\'") + "'"
            while _write_some(path, remaining):
                self.execute(load(name, "embedded").replace("$file", quoted), {}).close()

    def close(self) -> None:
        self._connection.close()
        self._database.close()


def cell(text: str) -> str:
    """Empty text is left unquoted, which loads as null."""
    return '"' + text.replace('"', '""') + '"' if text else ""


def _write_some(path: Path, lines: Iterator[str]) -> bool:
    size = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        for line in lines:
            size += file.write(line)
            if size > _COPY_BYTES:
                break
    return size > 0
