"""Progress is logged, so that a library user sees none and the command line can draw it."""

import logging
import time

logger = logging.getLogger("sitewalk.progress")

_WORTH_TELLING_SECONDS = 5


class Progress:
    """Counts toward a total, if there is one, and tells the time left."""

    def __init__(self, what: str, total: int | None = None, *, seconds_apart: float = 0.2) -> None:
        self._seconds_apart = seconds_apart
        self._what = what
        self._total = total
        self._started = time.monotonic()
        self._told = 0.0

    def update(self, done: int, detail: str = "") -> None:
        now = time.monotonic()
        if now - self._told < self._seconds_apart and done != self._total:
            return
        self._told = now
        text = f"{self._what}: {done:,}"
        if self._total is not None:
            text += f" of {self._total:,}"
            if 0 < done < self._total:
                left = (now - self._started) * (self._total - done) / done
                text += f", about {in_words(left)} left" if left >= _WORTH_TELLING_SECONDS else ""
        logger.info("%s", f"{text}, {detail}" if detail else text)


def in_words(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
