"""Requests that know which crawl wants them, and the ways in which one can fail."""

from mimetypes import guess_type
from typing import Literal, NamedTuple

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response as ScrapyResponse

from sitewalk.crawling.fleet import Want
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.headers import header_fields
from sitewalk.web.requisites import Kind
from sitewalk.web.responses import REDIRECT_STATUSES
from sitewalk.web.urls import try_normalize

Purpose = Literal["walk", "rules", "asset", "status"]
"""A page for a walk, a robots.txt, a whole file, or only whether the URL answers."""

_MAX_SIDE_REDIRECTS = 5
# From the Fetch standard. Asked for as a page, an image may come as a page that shows it.
_ACCEPT: dict[Kind | None, str] = {
    "image": "image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5",
    "stylesheet": "text/css,*/*;q=0.1",
    "script": "*/*",
    "font": "*/*",
    "media": "*/*",
}


class Errand(NamedTuple):
    """What a request is for. It rides in `cb_kwargs`, which other middlewares leave alone."""

    want: Want
    purpose: Purpose


def request_for(want: Want, purpose: Purpose = "walk", kind: Kind | None = None) -> Request:
    request = Request(
        want.url.partition("#")[0],
        dont_filter=True,
        meta={"verbatim_url": True},
        cb_kwargs={"errand": Errand(want, purpose)},
    )
    if purpose in ("asset", "status") and (accept := _ACCEPT.get(kind or _kind_by_name(want.url))):
        request.headers["Accept"] = accept
    # A page's scripts may show something new, though the page itself has not changed.
    stored = want.stored if want.stored and not want.stored.is_rendered else None
    if stored and stored.etag:
        request.headers["If-None-Match"] = stored.etag
    if stored and stored.last_modified:
        request.headers["If-Modified-Since"] = stored.last_modified
    # Scrapy's cache would answer a refresh, or give a walk's unread file for the whole one.
    if want.crawl.options.refresh or purpose in ("asset", "status"):
        request.meta["dont_cache"] = True
    return request


def _kind_by_name(url: str) -> Kind | None:
    return "image" if (guess_type(url.partition("?")[0])[0] or "").startswith("image/") else None


def attempt_of(request: Request) -> int:
    return int(request.meta.get("retry_times", 0)) + 1


def again(request: Request, url: str | None = None) -> Request:
    meta = request.meta | {"retry_times": attempt_of(request), "dont_cache": True}
    return request.replace(url=url or request.url, meta=meta, dont_filter=True)


def host_of(request: Request) -> str:
    """With its port, if that is not the scheme's own."""
    return request.url.split("/", 3)[2]


class NoResponseError(IgnoreRequest):
    """`detail` is a clause, as in Fetch."""

    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(detail)
        self.outcome = outcome
        self.detail = detail


class PassingError(NoResponseError):
    """A failure that another attempt may not meet. `attempts` is the most that it deserves."""

    def __init__(self, detail: str, *, attempts: int | None = None) -> None:
        super().__init__(Outcome.UNREACHABLE, detail)
        self.attempts = attempts


class AbandonedError(NoResponseError):
    def __init__(self) -> None:
        super().__init__(Outcome.FORBIDDEN, "the crawl had stopped")


def failed_fetch(url: str, error: BaseException | None) -> Fetch:
    if isinstance(error, NoResponseError):
        return Fetch(url=url, outcome=error.outcome, detail=error.detail)
    if isinstance(error, IgnoreRequest):
        return Fetch(url=url, outcome=Outcome.FORBIDDEN, detail="a Scrapy middleware dropped it")
    detail = f"it failed with {type(error).__name__}"
    return Fetch(url=url, outcome=Outcome.UNREACHABLE, detail=detail)


async def download_following(
    crawler: Crawler, url: str, asker: Want, purpose: Purpose
) -> ScrapyResponse | None:
    """Fetch something beside the walk. None if its redirects lead nowhere that we may go."""
    for hop in range(_MAX_SIDE_REDIRECTS + 1):
        request = request_for(asker._replace(url=url, stored=None), purpose)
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
