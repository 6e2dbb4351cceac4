"""Runs a fleet of crawls on the right source of pages, and stops it cleanly at Ctrl-C."""

import signal
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import Protocol

from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Fleet
from sitewalk.crawling.offline import OfflineDriver

# A program that has its own handler keeps it.
_UNCLAIMED = (signal.default_int_handler, signal.SIG_DFL, signal.SIG_IGN)


class Driver(Protocol):
    def run_until(self, has_news: Callable[[], bool]) -> None:
        """Answer the fleet's requests until there is news, or nothing more to do."""

    def close(self) -> None: ...


def finished_crawls(fleet: Fleet) -> Generator[Crawl]:
    """Each crawl as it ends. Nothing else uses the store while the caller holds one."""
    with closing(_driver(fleet)) as driver:
        while fleet.finished or not fleet.is_done:
            if not fleet.is_done:  # Even with news waiting, so that responses are read in time.
                with _stopping_at_signals(fleet):
                    driver.run_until(lambda: bool(fleet.finished))
            if fleet.finished:
                yield fleet.finished.popleft()


def _driver(fleet: Fleet) -> Driver:
    if fleet.options.archives:
        return OfflineDriver(fleet)
    from sitewalk_scrapy.driver import LiveDriver

    return LiveDriver(fleet)


@contextmanager
def _stopping_at_signals(fleet: Fleet) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        fleet.is_interrupted = True

    before = {
        number: signal.signal(number, stop)
        for number in (signal.SIGINT, signal.SIGTERM)
        if signal.getsignal(number) in _UNCLAIMED
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
