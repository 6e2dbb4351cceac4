"""A request that knows which crawl wants it, and the ways in which one can fail."""

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response as ScrapyResponse

from sitewalk.crawling.fleet import Want
from sitewalk.web.fetch import Outcome, Response


class WalkRequest(Request):
    def __init__(
        self, want: Want, url: str | None = None, *, attempt: int = 1, is_for_rules: bool = False
    ) -> None:
        """`url` is what goes on the wire, where that is not the URL wanted."""
        super().__init__(url or want.url, dont_filter=True, meta={"verbatim_url": True})
        self.want = want
        self.attempt = attempt
        self.is_for_rules = is_for_rules
        self.sent_at: float | None = None
        """Set while the request holds one of its host's connections."""
        if want.stored and want.stored.etag:
            self.headers["If-None-Match"] = want.stored.etag
        if want.stored and want.stored.last_modified:
            self.headers["If-Modified-Since"] = want.stored.last_modified

    def again(self, url: str | None = None) -> "WalkRequest":
        request = WalkRequest(
            self.want, url or self.url, attempt=self.attempt + 1, is_for_rules=self.is_for_rules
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


def header(response: ScrapyResponse, name: str) -> str:
    values = response.headers.getlist(name)
    return values[0].decode("utf-8", "replace") if values else ""


def plain_response(url: str, response: ScrapyResponse) -> Response:
    headers = {
        name.decode("latin-1").lower(): values[0].decode("utf-8", "replace")
        for name, values in response.headers.items()
        if values
    }
    return Response(url, response.status, headers, response.body)
