"""CSV a line at a time, for outputs that stream."""

import csv
import io
from collections.abc import Iterable

from sitewalk.content.plain import as_cell, plain_line


def csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(as_cell(plain_line(v)) if isinstance(v, str) else v for v in values)
    return line.getvalue()
