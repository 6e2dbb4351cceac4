"""A tab with storage of its own, for the pages of one origin."""

import asyncio
from contextlib import suppress
from importlib.resources import files
from typing import NamedTuple, Self

from playwright.async_api import Browser, CDPSession, Error, Page

_BEFORE = files(__package__).joinpath("before.js").read_text()
_SECONDS_TO_CLEAR = 5


class Tab(NamedTuple):
    origin: str
    page: Page
    session: CDPSession

    @classmethod
    async def open(cls, browser: Browser, origin: str, user_agent: str) -> Self:
        context = await browser.new_context(
            user_agent=user_agent, service_workers="block", accept_downloads=False
        )
        page = await context.new_page()
        page.on("popup", lambda popup: popup.close())
        await page.add_init_script(_BEFORE)
        session = await context.new_cdp_session(page)
        await session.send("Fetch.enable")
        return cls(origin, page, session)

    async def is_cleared(self) -> bool:
        """Forgets the last page. False if the tab is past use."""
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_CLEAR):
                await self.page.goto("about:blank", wait_until="commit")
                stored = {"origin": self.origin, "storageTypes": "all"}
                await self.session.send("Storage.clearDataForOrigin", stored)
                return True
        return False

    async def close(self) -> None:
        with suppress(Error):
            await self.page.context.close()
