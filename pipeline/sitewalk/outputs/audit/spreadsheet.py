"""Problems as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from textwrap import wrap

from sitewalk.content.plain import as_cell, plain_line
from sitewalk.outputs.audit.problem import Problem

_COLUMNS = ("problem", "severity", "url", "found_on", "detail", "text", "in_template")
_LONGEST_CELL = 32_000  # Excel holds 32,767 characters.


def spreadsheet(problems: Iterable[Problem]) -> Iterator[str]:
    """Spaces part the pages of `found_on`. Those that one cell cannot hold go on in another row."""
    yield _line(_COLUMNS)
    for each in problems:
        cells = wrap(" ".join(each.found_on), _LONGEST_CELL, break_on_hyphens=False)
        for pages in cells or [""]:
            first = (each.problem, each.severity, each.url, pages)
            yield _line([*first, each.detail, each.text, str(each.in_template).lower()])


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(as_cell(plain_line(cell)) for cell in cells)
    return line.getvalue()
