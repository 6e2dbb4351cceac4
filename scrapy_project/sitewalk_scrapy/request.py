"""A request that knows which crawl wants it, and the ways in which one can fail."""

from typing import Literal

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response as ScrapyResponse

from sitewalk.crawling.fleet import Want
from sitewalk.web.fetch import Outcome, Response
from sitewalk.web.headers import header_fields
from sitewalk.web.responses import REDIRECT_STATUSES
from sitewalk.web.urls import try_normalize

Purpose = Literal["walk", "rules", "asset"]

_MAX_SIDE_REDIRECTS = 5


class WalkRequest(Request):
    def __init__(
        self, want: Want, url: str | None = None, *, attempt: int = 1, purpose: Purpose = "walk"
    ) -> None:
        """`url` is what goes on the wire, where that is not the URL wanted."""
        super().__init__(
            url or want.url.partition("#")[0], dont_filter=True, meta={"verbatim_url": True}
        )
        self.want = want
        self.attempt = attempt
        self.purpose = purpose
        self.sent_at: float | None = None
        """Set while the request holds one of its host's connections."""
        if want.stored and want.stored.etag:
            self.headers["If-None-Match"] = want.stored.etag
        if want.stored and want.stored.last_modified:
            self.headers["If-Modified-Since"] = want.stored.last_modified

    def again(self, url: str | None = None) -> "WalkRequest":
        request = WalkRequest(
            self.want, url or self.url, attempt=self.attempt + 1, purpose=self.purpose
        )
        request.callback, request.errback = self.callback, self.errback
        return request

    @property
    def host(self) -> str:
        """With its port, if that is not the scheme's own."""
        return self.url.split("/", 3)[2]


class NoResponseError(IgnoreRequest):
    """`detail` is a clause, as in Fetch."""

    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(detail)
        self.outcome = outcome
        self.detail = detail


class PassingError(NoResponseError):
    """A failure that another attempt may not meet."""

    def __init__(self, detail: str, *, attempts: int) -> None:
        super().__init__(Outcome.UNREACHABLE, detail)
        self.attempts = attempts


class AbandonedError(NoResponseError):
    def __init__(self) -> None:
        super().__init__(Outcome.FORBIDDEN, "the crawl had stopped")


async def download_following(
    crawler: Crawler, url: str, asker: Want, purpose: Purpose
) -> ScrapyResponse | None:
    """Fetch something beside the walk. None if its redirects lead nowhere that we may go."""
    for hop in range(_MAX_SIDE_REDIRECTS + 1):
        request = WalkRequest(asker._replace(url=url, stored=None), purpose=purpose)
        try:
            response = await crawler.engine.download_async(request)
        except NoResponseError as error:
            if hop and error.outcome is Outcome.FORBIDDEN:
                return None
            raise
        target = try_normalize(header(response, "Location"), url)
        if response.status not in REDIRECT_STATUSES or not target:
            return response
        url = target
    return None


def header(response: ScrapyResponse, name: str) -> str:
    values = response.headers.getlist(name)
    return values[0].decode("utf-8", "replace") if values else ""


def plain_response(url: str, response: ScrapyResponse) -> Response:
    lines = ((name, value) for name, values in response.headers.items() for value in values)
    return Response(url, response.status, header_fields(lines), response.body)
