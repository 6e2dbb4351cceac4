"""Keeps text from pages as text, wherever it is written."""

import re

_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def without_controls(text: str) -> str:
    """Drop what XML and YAML forbid and what a terminal would obey. Tabs and newlines stay."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "", text)


def plain_line(text: str) -> str:
    return " ".join(without_controls(text).split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_cell(value: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_number = value[1:].replace(".", "", 1).isdecimal()
    return f"'{value}" if value.lstrip().startswith(tuple("=+-@")) and not is_number else value
