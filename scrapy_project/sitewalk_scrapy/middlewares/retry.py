"""Tries again after a passing failure, and pauses a whole host that asks for it."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scrapy.http import Response

from sitewalk_scrapy.middlewares.base import Middleware
from sitewalk_scrapy.request import PassingError, WalkRequest, header

ATTEMPTS = 3
_OVERLOADED = (429, 503)
_PASSING = (408, 500, 502, 504, 522, 524, *_OVERLOADED)


class Retry(Middleware):
    def process_response(self, request: WalkRequest, response: Response) -> Response | WalkRequest:
        pace = self.network.pace(request.host)
        is_retried = response.status in _PASSING and request.attempt < ATTEMPTS
        if response.status in _OVERLOADED:
            pace.failures_in_a_row += 1
            asked = seconds_to_wait(header(response, "Retry-After"))
            pace.pause(asked if asked is not None else request.attempt * is_retried)
        else:
            pace.failures_in_a_row = 0
        return request.again() if is_retried else response

    def process_exception(self, request: WalkRequest, exception: Exception) -> WalkRequest | None:
        if not isinstance(exception, PassingError):
            return None
        self.network.pace(request.host).failures_in_a_row += 1
        return request.again() if request.attempt < exception.attempts else None


def seconds_to_wait(retry_after: str) -> float | None:
    if retry_after.strip().replace(".", "", 1).isdecimal():
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
