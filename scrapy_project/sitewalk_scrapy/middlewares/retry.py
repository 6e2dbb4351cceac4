"""Tries again after a passing failure, and pauses a whole host that asks for it."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from sitewalk.web.limits import MAX_PAUSE_SECONDS
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.request import PassingError, again, attempt_of, header, host_of

_OVERLOADED = (429, 503)


class Retry:
    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._network = Network.of(crawler)
        self._attempts = 1 + settings.getbool("RETRY_ENABLED") * settings.getint("RETRY_TIMES")
        self._statuses = set(map(int, settings.getlist("RETRY_HTTP_CODES")))

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_response(self, request: Request, response: Response) -> Response | Request:
        host, attempt = host_of(request), attempt_of(request)
        pace = self._network.pace(host)
        is_retried = response.status in self._statuses and attempt < self._attempts
        if response.status in _OVERLOADED and "cached" not in response.flags:
            pace.failures_in_a_row += 1
            asked = seconds_to_wait(header(response, "Retry-After"))
            pace.pause(asked if asked is not None else attempt * is_retried)
            if asked and asked > MAX_PAUSE_SECONDS:
                self._network.errand_of(request).want.crawl.warn(
                    f"{host} asked for a longer pause than the limit of {MAX_PAUSE_SECONDS:g} s."
                )
        else:
            pace.failures_in_a_row = 0
        return again(request) if is_retried else response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        if not isinstance(exception, PassingError):
            return None
        self._network.pace(host_of(request)).failures_in_a_row += 1
        attempts = min(self._attempts, exception.attempts or self._attempts)
        return again(request) if attempt_of(request) < attempts else None


def seconds_to_wait(retry_after: str) -> float | None:
    if retry_after.strip().replace(".", "", 1).isdecimal():
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
