"""The user's password, headers and cookies go to the seed's host, and to no other."""

from http.cookies import CookieError, SimpleCookie
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.python import to_unicode
from w3lib.http import basic_auth_header

from sitewalk.web.responses import REDIRECT_STATUSES
from sitewalk.web.urls import join, login_in, try_normalize
from sitewalk_scrapy.middlewares.base import Middleware
from sitewalk_scrapy.network import Network, Recent
from sitewalk_scrapy.request import again, attempt_of, header, host_of

_MAX_SELF_REDIRECTS = 3
_MAX_COOKIES = 20


class Credentials(Middleware):
    def __init__(self, network: Network, *, keeps_cookies: bool = True) -> None:
        super().__init__(network)
        self._keeps_cookies = keeps_cookies
        self._gate_cookies: Recent[dict[str, str]] = Recent()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(Network.of(crawler), keeps_cookies=crawler.settings.getbool("COOKIES_ENABLED"))

    def process_request(self, request: Request) -> None:
        want, purpose = self.network.errand_of(request)
        crawl = want.crawl
        cookies = dict(self._gate_cookies.find(host_of(request)) or {})
        scheme, _, host, _ = crawl.seed.split("/", 3)
        is_landing = crawl.landing is None and purpose in ("walk", "rules")
        is_downgrade = scheme == "https:" and request.url.startswith("http:") and not is_landing
        if host_of(request) == host and not is_downgrade:
            if login := login_in(crawl.typed):
                request.headers["Authorization"] = basic_auth_header(*login, encoding="utf-8")
            cookies = self.network.secrets.cookies_for(request.url) | cookies
            request.headers.update(self.network.secrets.headers)
        if isinstance(request.cookies, dict):  # From a user's middleware.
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
        if self._keeps_cookies:
            self._keep_cookies(host_of(request), response)
        location = header(response, "Location")
        is_to_itself = location and try_normalize(location, request.url) == try_normalize(
            request.url
        )
        if is_to_itself and attempt_of(request) <= _MAX_SELF_REDIRECTS:
            return again(request, join(request.url, location))
        return response

    def _keep_cookies(self, host: str, response: Response) -> None:
        for line in response.headers.getlist("Set-Cookie"):
            try:
                cookie = SimpleCookie(line.decode("latin-1").partition(";")[0])
            except CookieError:
                continue
            kept = self._gate_cookies.get(host, dict)
            if len(kept) < _MAX_COOKIES:
                kept.update({name: morsel.coded_value for name, morsel in cookie.items()})
