"""Sends the user's credentials where they may go, and the cookies that every visitor is given."""

from contextlib import suppress
from http.cookies import CookieError, SimpleCookie
from typing import Self
from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.python import to_unicode
from w3lib.http import basic_auth_header

from sitewalk.crawling.crawl import Crawl
from sitewalk.web.responses import REDIRECT_STATUSES
from sitewalk.web.urls import join, origin, try_normalize
from sitewalk_scrapy.middlewares.base import Middleware
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.request import again, attempt_of, header, host_of

_MAX_SELF_REDIRECTS = 3
_MAX_COOKIES = 20


class Credentials(Middleware):
    """Only the way in from the seed may set cookies for other pages. A link to `/language/de`
    would otherwise change all that come after it.
    """

    def __init__(self, network: Network, *, keeps_cookies: bool = True) -> None:
        super().__init__(network)
        self._keeps_cookies = keeps_cookies
        self._entry_cookies: WeakKeyDictionary[Crawl, dict[str, dict[str, str]]] = (
            WeakKeyDictionary()
        )

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(Network.of(crawler), keeps_cookies=crawler.settings.getbool("COOKIES_ENABLED"))

    def process_request(self, request: Request) -> None:
        crawl = self.network.errand_of(request).want.crawl
        login, headers, cookies = crawl.credentials.for_request(request.url)
        if login:
            request.headers["Authorization"] = basic_auth_header(*login, encoding="utf-8")
        request.headers.update(headers)
        by_origin = self._entry_cookies.get(crawl, {})
        for source in (f"http://{host_of(request)}", origin(request.url + "/")):
            cookies |= by_origin.get(source, {})
        if isinstance(request.cookies, dict):  # From its own gate, or a user's middleware.
            cookies |= {to_unicode(name): str(value) for name, value in request.cookies.items()}
        if cookies:
            earlier = b";".join(request.headers.getlist("Cookie")).decode(errors="replace")
            pairs = (pair.strip().partition("=") for pair in earlier.split(";") if pair)
            cookies = {name: value for name, _, value in pairs} | cookies
            request.headers["Cookie"] = "; ".join(map("=".join, cookies.items()))

    def process_response(self, request: Request, response: Response) -> Response | Request:
        """Passes the gate of a site that hands out a session and redirects to the same page."""
        if response.status not in REDIRECT_STATUSES:
            return response
        want, purpose = self.network.errand_of(request)
        cookies = _cookies_set_by(response) if self._keeps_cookies else {}
        if cookies and purpose == "walk" and want.crawl.landing is None:
            by_origin = self._entry_cookies.setdefault(want.crawl, {})
            by_origin.setdefault(origin(request.url), {}).update(cookies)
        location = header(response, "Location")
        is_to_itself = location and try_normalize(location, request.url) == try_normalize(
            request.url
        )
        if is_to_itself and attempt_of(request) <= _MAX_SELF_REDIRECTS:
            return again(request, join(request.url, location)).replace(cookies=cookies)
        return response


def _cookies_set_by(response: Response) -> dict[str, str]:
    cookies: SimpleCookie = SimpleCookie()
    for line in response.headers.getlist("Set-Cookie")[:_MAX_COOKIES]:
        with suppress(CookieError):
            cookies.load(line.decode("latin-1").partition(";")[0])
    return {name: morsel.coded_value for name, morsel in cookies.items()}
