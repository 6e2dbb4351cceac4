"""Reads Excel and OpenDocument workbooks."""

import csv
import io
import zipfile
from collections.abc import Iterator
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sitewalk.errors import InputError
from sitewalk.web.limits import MB

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED_BYTES = 500 * MB


def sheets_as_csv(file: IO[bytes], name: str) -> Iterator[tuple[str, IO[str]]]:
    """The name and the text of each sheet that shows any cell."""
    try:
        if zipfile.is_zipfile(file):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            if unpacked > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"Cannot read {name}: it unpacks to over {MAX_UNPACKED_BYTES // MB} MB.\n"
                    "From the spreadsheet, save as CSV."
                )
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        for about in book.sheets_metadata:
            if (about.typ, about.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                continue
            if (sheet := book.get_sheet_by_name(about.name)).start is not None:
                text = io.StringIO(newline=None)
                # One stray cell at the foot of a sheet comes after a million blank rows.
                rows = (row if row.count("") < len(row) else () for row in sheet.iter_rows())
                csv.writer(text).writerows(map(_as_shown, row) for row in rows)
                text.seek(0)
                yield about.name, text
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"Cannot read {name}: it is damaged, has a password, or is no workbook.\n"
            "From the spreadsheet, save as CSV."
        ) from error


def _as_shown(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
