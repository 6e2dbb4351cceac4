"""Shares the process among the crawls of a list."""

import sys
import time
from contextlib import suppress

from sitewalk.options import CrawlOptions

_ALWAYS = 32
_NEW_A_TURN = 100
_SECONDS_A_TURN = 0.5
# Its connections, those that earlier sites left idle, and a margin for the store.
_FILES_A_SITE = 8


class Admission:
    """Rations new sites and work by the turn, which ends when the driver next has time to spare.

    A process that worked without pause would leave responses unread until they timed out, and
    call live sites dead.
    """

    def __init__(self, options: CrawlOptions, most: int) -> None:
        self._is_live = not options.archives
        if self._is_live:
            self._most = _ALWAYS if options.render else _sites_that_files_allow(most)
        else:  # An archive answers at once: more would only hold more memory.
            self._most = 8
        self.start_turn()

    def start_turn(self) -> None:
        self._room, self._deadline = _NEW_A_TURN, time.monotonic() + _SECONDS_A_TURN

    def has_time(self, running: int) -> bool:
        return running <= 1 or not self._is_live or time.monotonic() < self._deadline

    def admits(self, running: int, *, is_behind: bool) -> bool:
        if running < min(self._most, _ALWAYS):
            return True
        self._room -= 1
        return self._room >= 0 and running < self._most and not is_behind


def _sites_that_files_allow(most: int) -> int:
    if sys.platform == "win32":
        return most
    import resource

    wanted = 2 * _FILES_A_SITE * most
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:  # A shell starts with as few as 256, and leaves it to us to ask.
        with suppress(ValueError, OSError):
            more = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (more, hard))
            soft = more
    return most if soft < 0 else max(1, min(most, soft // _FILES_A_SITE))
