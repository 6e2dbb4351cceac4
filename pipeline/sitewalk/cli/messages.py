"""Everything that goes to standard error: progress, warnings and errors."""

import atexit
import logging
import re
import shutil
import sys
import time

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LOGGED_PROGRESS_SECONDS = 5.0


def printable(text: str) -> str:
    """`text` without the characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def complain(message: str) -> None:
    _HANDLER.clear()
    print(printable(message), file=sys.stderr)


def clear_progress() -> None:
    _HANDLER.clear()


def send_logs_to_stderr() -> None:
    logging.getLogger().addHandler(logging.NullHandler())  # Other libraries' logs need --debug.
    logging.captureWarnings(True)
    logging.getLogger("sitewalk").addHandler(_HANDLER)
    logging.getLogger("sitewalk").setLevel(logging.INFO)
    atexit.register(_HANDLER.clear)


def log_everything() -> None:
    logging.getLogger("sitewalk").setLevel(logging.DEBUG)
    logging.getLogger("scrapy").addHandler(_HANDLER)
    logging.getLogger("scrapy").setLevel(logging.INFO)


class _Handler(logging.StreamHandler):  # type: ignore[type-arg]
    """On a terminal, progress rewrites one line. In a log, it takes a line now and then."""

    def __init__(self) -> None:
        super().__init__(sys.stderr)
        self._drawn = 0
        self._last = ""
        self._logged = time.monotonic()  # A short job needs no line.

    def emit(self, record: logging.LogRecord) -> None:
        text = printable(self.format(record))
        if record.name != "sitewalk.progress":
            complain(f"Warning: {text}" if record.levelno == logging.WARNING else text)
        elif sys.stderr.isatty():
            text = text[: shutil.get_terminal_size().columns - 1]
            print(f"\r{text:<{self._drawn}}", end="", file=sys.stderr, flush=True)
            self._drawn = len(text)
        elif text != self._last and time.monotonic() - self._logged >= _LOGGED_PROGRESS_SECONDS:
            self._last, self._logged = text, time.monotonic()
            print(text, file=sys.stderr)

    def clear(self) -> None:
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0


_HANDLER = _Handler()
