"""How hard one host may be pressed."""

import asyncio
import time

from sitewalk.web.limits import MAX_PAUSE_SECONDS

DEFAULT_DELAY = 0.2
_LONGEST_OWN_DELAY = 10.0
MOST_FAILURES_IN_A_ROW = 40


class Pace:
    """Gives one host's requests their turns."""

    def __init__(self, delay: float | None, concurrency: int) -> None:
        self.crawl_delay = 0.0
        """From robots.txt. No flag lowers it."""
        self.failures_in_a_row = 0
        self.patience = MOST_FAILURES_IN_A_ROW
        self._delay = DEFAULT_DELAY if delay is None else delay
        self._connections = asyncio.Semaphore(concurrency)
        self._queue = asyncio.Lock()
        self._latency = 0.0
        self._last_sent = self._last_answered = self._paused_until = float("-inf")

    @property
    def is_given_up(self) -> bool:
        return self.failures_in_a_row >= self.patience

    async def wait_for_turn(self) -> None:
        """Takes a connection, which `end_turn` or `pass_turn` gives back."""
        async with self._queue:
            await self._connections.acquire()
            try:
                while (wait := self._not_before() - time.monotonic()) > 0 and not self.is_given_up:
                    await asyncio.sleep(wait)
            except BaseException:
                self._connections.release()
                raise

    def start_turn(self) -> float:
        self._last_sent = time.monotonic()
        return self._last_sent

    def end_turn(self, sent_at: float) -> None:
        self._last_answered = time.monotonic()
        self._latency = 0.7 * self._latency + 0.3 * (self._last_answered - sent_at)
        self._connections.release()

    def pass_turn(self) -> None:
        self._connections.release()

    def pause(self, seconds: float) -> None:
        until = time.monotonic() + min(seconds, MAX_PAUSE_SECONDS)
        self._paused_until = max(self._paused_until, until)

    def _not_before(self) -> float:
        # Half the latency keeps about two requests open, so a struggling server gets fewer.
        gap = max(self._delay, min(self._latency / 2, _LONGEST_OWN_DELAY)) if self._delay else 0
        last_contact = max(self._last_sent, self._last_answered)
        return max(self._last_sent + gap, last_contact + self.crawl_delay, self._paused_until)
