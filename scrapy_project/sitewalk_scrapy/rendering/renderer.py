"""Runs one page's scripts and reads what they built."""

import asyncio
import re
from contextlib import suppress
from typing import NamedTuple

from playwright.async_api import BrowserContext, Error, Page, Route
from scrapy.crawler import Crawler

from sitewalk.crawling.fleet import Want
from sitewalk.web.archives.writer import WarcWriter
from sitewalk.web.encoding import decode_html
from sitewalk.web.fetch import Response
from sitewalk.web.limits import MAX_LINKS
from sitewalk.web.links import MAX_ANCHOR_CHARS
from sitewalk.web.urls import try_normalize, with_route
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.rendering.assets import Assets
from sitewalk_scrapy.request import NoResponseError

_HTML = {"content-type": "text/html; charset=utf-8"}
_TABS = 4
_QUIET_SECONDS = 0.4
_MOST_CHANGES = 8  # A clock or a carousel never stops changing.
_MOST_ASSETS = 200
_ROUTES = "[...document.links].filter(a => /^#[/!]/.test(a.hash)).map(a => [a.href, a.textContent])"


class Rendering(NamedTuple):
    response: Response
    routes: dict[str, str]
    """Anchor text by URL, for the links such as `#/one` that only a script can follow."""


class Renderer:
    def __init__(self, crawler: Crawler, browser: BrowserContext, warc: WarcWriter | None) -> None:
        self._network = Network.of(crawler)
        self._browser = browser
        self._assets = Assets(crawler, warc)
        self._tabs = asyncio.Semaphore(_TABS)

    async def render(self, want: Want, body: bytes, content_type: str) -> Rendering | None:
        """None if the page hangs or crashes its tab."""
        visit = _Visit(want, decode_html(body, content_type), self._assets)
        with suppress(Error, TimeoutError, NoResponseError):
            async with self._network.until_halted(), self._tabs:
                tab = await self._browser.new_page()
                try:
                    async with asyncio.timeout(2 * self._network.options.timeout):
                        return await visit.read(tab)
                finally:
                    await tab.close()
        return None


class _Visit:
    def __init__(self, want: Want, markup: str, assets: Assets) -> None:
        self._want, self._markup, self._assets = want, markup, assets
        self._asked = self._pending = 0
        self._left_for: str | None = None

    async def read(self, tab: Page) -> Rendering:
        url = self._want.url.partition("#")[0]
        await tab.route(re.compile(""), self._answer)
        tab.on("popup", lambda popup: popup.close())
        await tab.goto(self._want.url, wait_until="commit", timeout=0)
        markup, changes = "", 0
        while changes < _MOST_CHANGES and not self._left_for:
            asked = self._asked
            await asyncio.sleep(_QUIET_SECONDS)
            if not self._pending and asked == self._asked:
                before, markup = markup, await tab.content()
                if markup == before:
                    break
                changes += 1
        if self._left_for:
            return Rendering(Response(url, 302, {"location": self._left_for}), {})
        routes = {
            route: " ".join(text.split()).encode(errors="replace").decode()[:MAX_ANCHOR_CHARS]
            for href, text in (await tab.evaluate(_ROUTES))[:MAX_LINKS]
            if (route := with_route(href))
        }
        return Rendering(Response(url, 200, _HTML, markup.encode(errors="replace")), routes)

    async def _answer(self, route: Route) -> None:
        self._asked += self._asked <= _MOST_ASSETS
        self._pending += 1
        try:
            with suppress(Error):
                if response := await self._response(route):
                    await route.fulfill(
                        status=response.status, headers=response.headers, body=response.body
                    )
                else:
                    await route.abort("aborted")
        finally:
            self._pending -= 1

    async def _response(self, route: Route) -> Response | None:
        request = route.request
        url = try_normalize(request.url)
        if self._asked > _MOST_ASSETS:
            self._want.crawl.warn(
                f"Some pages made over {_MOST_ASSETS} requests in Chromium. The rest were not sent."
            )
            return None
        if request.method != "GET" or url is None:
            return None
        if request.is_navigation_request():
            if self._asked == 1:
                return Response(url, 200, _HTML, self._markup.encode(errors="replace"))
            if request.frame.parent_frame is None and url != self._want.url.partition("#")[0]:
                self._left_for = url
            return None
        if request.resource_type == "stylesheet":  # Some loaders give up if one fails.
            return Response(url, 200, {"content-type": "text/css"})
        is_needed = request.resource_type in ("script", "xhr", "fetch")
        return await self._assets.get(url, self._want) if is_needed else None
