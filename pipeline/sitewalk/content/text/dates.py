"""Dates as pages write them, in ISO 8601."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime

_DAY_FORMATS = ("%Y/%m/%d", "%Y.%m.%d", "%Y-%m-%d", "%d.%m.%Y", "%Y年%m月%d日")
_DAY_FORMATS_IN_WORDS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_TWELVE_HOUR_TIME = re.compile(r",? (?:at )?\d\d?(?::\d\d){1,2} ?[ap]\.?m\b.*", re.I)
_ZONE_BY_NAME = re.compile(r" ([-+]\d\d:?\d\d) [-+\w]+$")
_SINCE_1970 = re.compile(r"(\d{9,10})(?:\d{3})?", re.A)
# What programs write where they have no date: their least or greatest value.
_NO_DATE = re.compile(r"0|9999|1970-01-01|1969-12-31|1900-01-01|1753-01-01|1601-01-01")


def iso_date(text: str) -> str | None:
    """None for a form such as 05/03/2024, which is read two ways."""
    found = _read(text.strip())
    written = found.isoformat(timespec="seconds") if isinstance(found, datetime) else str(found)
    return None if found is None or _NO_DATE.match(written) else written


def _read(text: str) -> date | None:
    if not text:
        return None
    if seconds := _SINCE_1970.fullmatch(text):
        return datetime.fromtimestamp(int(seconds[1]), UTC)
    text = _TWELVE_HOUR_TIME.sub("", text)  # The parser of mail dates takes "pm" for a time zone.
    in_iso = re.sub(r" (?:UTC|GMT)$", "Z", _ZONE_BY_NAME.sub(r"\1", text))
    with suppress(ValueError):
        return date.fromisoformat(text)
    with suppress(ValueError):
        return datetime.fromisoformat(in_iso)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(text)
    for day_format in (*_DAY_FORMATS, *_DAY_FORMATS_IN_WORDS):
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", ""), day_format).date()
    return None
