"""One Chromium, which starts when the first page needs it."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from sitewalk.errors import SitewalkError, missing_extra
from sitewalk.web.urls import origin

if TYPE_CHECKING:
    from playwright.async_api import Browser

    from sitewalk.browser.tab import Tab

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Whatever a page needs is fetched by the crawl, behind its guards. Nothing else can get out.
_OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
]
_UNUSED_FEATURES = (
    # Drawing its own toolbar, and preparing for other pages, took two thirds of its time.
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,RenderDocument,BackForwardCache,SpareRendererForSitePerProcess,"
    # This list replaces Playwright's, which has these.
    "HttpsUpgrades,Translate,MediaRouter,DialMediaRouteProvider,OptimizationHints,PaintHolding"
)
_THRIFTY = ["--disable-gpu", f"--disable-features={_UNUSED_FEATURES}"]
_TABS = 4


class Chromium:
    def __init__(self, user_agent: str) -> None:
        self._user_agent = user_agent
        self._cleanup = AsyncExitStack()
        self._starting: asyncio.Future[Browser] | None = None
        self._turns = asyncio.Semaphore(_TABS)
        self._idle: list[Tab] = []

    async def start(self) -> "Browser":
        """Raises SitewalkError, which says what to install. One that has crashed is replaced."""
        starting = self._starting
        if starting is None or (
            starting.done() and not starting.exception() and not starting.result().is_connected()
        ):
            starting = self._starting = asyncio.ensure_future(self._launch())
        return await asyncio.shield(starting)

    @asynccontextmanager
    async def tab(self, url: str) -> AsyncIterator["Tab"]:
        """As a new visitor has it, so that no page depends on those that were shown before.

        Opening one costs as much as showing three pages, so an origin's tabs are used again.
        """
        from sitewalk.browser.tab import Tab

        async with self._turns:
            browser = await self.start()
            tab = next((idle for idle in self._idle if idle.origin == origin(url)), None)
            if tab or len(self._idle) >= _TABS:
                self._idle.remove(taken := tab or self._idle[0])
                if not (tab and await tab.is_cleared()):
                    await taken.close()
                    tab = None
            tab = tab or await Tab.open(browser, origin(url), self._user_agent)
            try:
                yield tab
            except BaseException:
                await tab.close()
                raise
            self._idle.append(tab)

    async def close(self) -> None:
        if self._starting:
            with suppress(Exception):  # It may never have started, or have gone at Ctrl-C.
                await self._starting
            with suppress(Exception):
                await self._cleanup.aclose()

    async def _launch(self) -> "Browser":
        if not find_spec("playwright"):
            raise missing_extra("browser", "Showing pages in Chromium")
        from playwright.async_api import Error, async_playwright

        found = next(filter(None, map(shutil.which, _NAMES)), None)
        playwright = await self._cleanup.enter_async_context(async_playwright())
        try:
            browser = await playwright.chromium.launch(
                executable_path=os.environ.get("SITEWALK_CHROMIUM") or found,
                args=[*_OFFLINE, *_THRIFTY],
                handle_sigint=False,
                # Chromium will not start its sandbox as root.
                chromium_sandbox=hasattr(os, "geteuid") and os.geteuid() != 0,
            )
        except Error as error:
            raise SitewalkError(
                f"Cannot start Chromium: {error.message.splitlines()[0]}\n"
                "Install it with `playwright install chromium`, or name it in SITEWALK_CHROMIUM."
            ) from error
        return await self._cleanup.enter_async_context(browser)
