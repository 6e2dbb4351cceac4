"""Problems as CSV."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from sitewalk.outputs.audit.problem import Problem
from sitewalk.outputs.csv_lines import csv_line

_COLUMNS = ("problem", "severity", "url", "found_on", "detail", "text", "in_template")
_LONGEST_CELL = 32_000  # Excel holds 32,767 characters.


def spreadsheet(problems: Iterable[Problem]) -> Iterator[str]:
    """Spaces part the pages of `found_on`. Those that one cell cannot hold go on in another row."""
    yield csv_line(_COLUMNS)
    for each in problems:
        cells = wrap(" ".join(each.found_on), _LONGEST_CELL, break_on_hyphens=False)
        for pages in cells or [""]:
            first = (each.problem, each.severity, each.url, pages)
            yield csv_line([*first, each.detail, each.text, str(each.in_template).lower()])
