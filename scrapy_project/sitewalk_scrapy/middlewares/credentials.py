"""The user's password, headers and cookies go to the seed's host, and to no other."""

from http.cookies import CookieError, SimpleCookie

from scrapy.http import Response
from w3lib.http import basic_auth_header

from sitewalk.web.responses import REDIRECT_STATUSES
from sitewalk.web.urls import join, login_in, try_normalize
from sitewalk_scrapy.middlewares.base import Middleware
from sitewalk_scrapy.network import Network, Recent
from sitewalk_scrapy.request import WalkRequest, header

_MAX_SELF_REDIRECTS = 3
_MAX_COOKIES = 20


class Credentials(Middleware):
    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._gate_cookies: Recent[dict[str, str]] = Recent()

    def process_request(self, request: WalkRequest) -> None:
        crawl = request.want.crawl
        cookies = dict(self._gate_cookies.find(request.host) or {})
        scheme, _, host, _ = crawl.seed.split("/", 3)
        is_downgrade = scheme == "https:" and request.url.startswith("http:") and crawl.walk
        if request.host == host and not is_downgrade:
            if login := login_in(crawl.typed):
                request.headers["Authorization"] = basic_auth_header(*login, encoding="utf-8")
            cookies = self.network.secrets.cookies_for(request.url) | cookies
            request.headers.update(self.network.secrets.headers)
        if cookies:
            pairs = [f"{name}={value}".encode() for name, value in cookies.items()]
            request.headers["Cookie"] = b"; ".join([*request.headers.getlist("Cookie"), *pairs])

    def process_response(self, request: WalkRequest, response: Response) -> Response | WalkRequest:
        """Passes the gate of a site that hands out a session and redirects to the same page."""
        if response.status not in REDIRECT_STATUSES:
            return response
        self._keep_cookies(request.host, response)
        location = header(response, "Location")
        is_to_itself = location and try_normalize(location, request.url) == request.want.url
        if is_to_itself and request.attempt <= _MAX_SELF_REDIRECTS:
            return request.again(join(request.url, location))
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
