"""Everything that goes to standard output: JSON, tables and lines."""

import dataclasses
import json
import sys
from collections.abc import Iterable, Sequence

from sitewalk.cli.messages import clear_progress, printable

_WIDEST_PADDING = 70


def show_json(value: object) -> None:
    clear_progress()
    print(json.dumps(value, indent=2, default=_fields))


def _fields(value: object) -> object:
    if dataclasses.is_dataclass(value):
        return {f.name.rstrip("_"): getattr(value, f.name) for f in dataclasses.fields(value)}
    return str(value)


def show_line(text: str = "", *, bold: bool = False) -> None:
    clear_progress()
    text = printable(text)
    encoding = sys.stdout.encoding or "utf-8"
    text = text.encode(encoding, "replace").decode(encoding)
    print(f"\x1b[1m{text}\x1b[0m" if bold and sys.stdout.isatty() else text)


def show_table(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    indent: str = "",
    *,
    is_tree: bool = False,
) -> None:
    """One line a row, never cut or folded, so that URLs can be copied and output searched."""
    from rich.cells import cell_len

    tidy = str if is_tree else lambda value: " ".join(str(value).split())
    table = [list(map(tidy, row)) for row in (header, *rows) if row]
    widths = [
        min(_WIDEST_PADDING, max(map(cell_len, column))) for column in zip(*table, strict=True)
    ]
    for number, row in enumerate(table):
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        show_line(indent + "  ".join(cells).rstrip(), bold=number == 0 and bool(header))
