"""A Chromium with no network of its own."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import BrowserContext, Error, async_playwright

from sitewalk.errors import SitewalkError

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Whatever a page needs is fetched by Scrapy, behind its guards. Nothing else can get out.
_OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
]


@asynccontextmanager
async def chromium(user_agent: str) -> AsyncIterator[BrowserContext]:
    path = os.environ.get("SITEWALK_CHROMIUM") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(
                executable_path=path,
                args=_OFFLINE,
                handle_sigint=False,
                # Chromium will not start its sandbox as root.
                chromium_sandbox=hasattr(os, "geteuid") and os.geteuid() != 0,
            )
        except Error as error:
            raise SitewalkError(
                f"Cannot start Chromium: {error.message.splitlines()[0]}\n"
                "Install it, run `playwright install chromium`, or name it in SITEWALK_CHROMIUM."
            ) from error
        try:
            yield await browser.new_context(
                user_agent=user_agent, service_workers="block", accept_downloads=False
            )
        finally:
            with suppress(Error):
                await browser.close()
