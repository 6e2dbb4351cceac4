"""One page in one tab.

The page's clock is virtual: it stands still while a request is open, and jumps to the next timer
when there is nothing to do. So what a page has shown after some seconds of it does not depend on
the speed of the network or of the machine.

Requests are caught through the DevTools protocol. Playwright's own routes do not see the request
that follows a redirect.
"""

import asyncio
from base64 import b64encode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.resources import files
from typing import Any, NamedTuple

from playwright.async_api import Error

from sitewalk.browser.tab import Tab
from sitewalk.web.fetch import Response
from sitewalk.web.limits import MAX_SCRIPT_REQUESTS

_READ = files(__package__).joinpath("read.js").read_text()
_FIRST_MILLISECONDS, _FURTHER_MILLISECONDS = 5_000, 1_000
_MILLISECONDS_FOR_A_LATE_TEXT, _A_TEXT = 20_000, 300
_WORKER_SECONDS = 2  # The page's clock does not wait for a worker.
_MOST_LOOKS = 6  # A clock or a carousel never stops changing.
_MOST_TASKS_IN_A_ROW = 1_000  # Or a page that is never idle would stop its own clock.
_TICK_SECONDS = 0.1
_NEEDED = ("Script", "XHR", "Fetch")
_ANY_REQUEST = {f"access-control-allow-{what}": "*" for what in ("origin", "methods", "headers")}


class Asked(NamedTuple):
    """A request of the page's scripts."""

    url: str
    headers: dict[str, str]
    """Names are in lower case."""
    is_code: bool


Load = Callable[[Asked], Awaitable[Response | None]]
"""Gives the response with its body decompressed, or None if it cannot be had."""


class Shown(NamedTuple):
    url: str
    """Where the tab went, or was about to go."""
    markup: str | None
    """From after `<html`. None if the page left for another."""
    would_send: bool
    """Whether it asked for anything but a GET, which was refused."""
    is_cut: bool
    """Whether it went past the limit on requests."""


async def show(tab: Tab, url: str, served: Response, load: Load, seconds: float) -> Shown:
    """Raises TimeoutError if the page's scripts run for `seconds` with no request open."""
    visit = _Visit(tab, served, load)
    listeners = {
        "Fetch.requestPaused": visit.on_request,
        "Emulation.virtualTimeBudgetExpired": visit.on_pause,
    }
    for event, listener in listeners.items():
        tab.session.on(event, listener)
    reading = asyncio.ensure_future(visit.read(url))
    try:
        while not reading.done():
            if seconds <= 0:
                raise TimeoutError
            await asyncio.wait([reading], timeout=_TICK_SECONDS)
            seconds -= _TICK_SECONDS * (not visit.answering)
        return reading.result()
    finally:
        for task in (reading, *visit.answering):
            task.cancel()
        for event, listener in listeners.items():
            tab.session.remove_listener(event, listener)


class _Visit:
    def __init__(self, tab: Tab, served: Response, load: Load) -> None:
        self._tab, self._session, self._served, self._load = tab.page, tab.session, served, load
        self.answering: set[asyncio.Task[None]] = set()
        self._frame: str | None = None
        self._left_for: str | None = None
        self._requests = 0
        self._would_send = False
        self._has_paused = asyncio.Event()

    async def read(self, url: str) -> Shown:
        await self._tab.goto(url, wait_until="commit", timeout=0)
        await self._let_pass(_FIRST_MILLISECONDS)
        address, markup, is_patient = url, None, True
        for _ in range(_MOST_LOOKS):
            if self._left_for:
                break
            before, (address, chars, markup) = markup, await self._tab.evaluate(_READ, url)
            if markup != before or self.answering:
                await self._let_pass(_FURTHER_MILLISECONDS)
            elif is_patient and chars < _A_TEXT:
                is_patient = False
                await asyncio.sleep(_WORKER_SECONDS * bool(self._tab.workers))
                await self._let_pass(_MILLISECONDS_FOR_A_LATE_TEXT)
            else:
                break
        if self._left_for:
            address, markup = self._left_for, None
        return Shown(address, markup, self._would_send, self._requests > MAX_SCRIPT_REQUESTS)

    async def _let_pass(self, milliseconds: int) -> None:
        self._has_paused.clear()
        policy = {"policy": "pauseIfNetworkFetchesPending", "budget": milliseconds}
        policy["maxVirtualTimeTaskStarvationCount"] = _MOST_TASKS_IN_A_ROW
        await self._session.send("Emulation.setVirtualTimePolicy", policy)
        await self._has_paused.wait()
        while self.answering:
            await asyncio.wait(self.answering)

    def on_pause(self, _: dict[str, Any]) -> None:
        self._has_paused.set()

    def on_request(self, event: dict[str, Any]) -> None:
        task = asyncio.ensure_future(self._answer(event))
        self.answering.add(task)
        task.add_done_callback(self.answering.discard)

    async def _answer(self, event: dict[str, Any]) -> None:
        response, reply = await self._response(event), {"requestId": event["requestId"]}
        with suppress(Error):  # The page no longer waits for it.
            if response is None:
                await self._session.send("Fetch.failRequest", reply | {"errorReason": "Aborted"})
                return
            reply["responseCode"], reply["responsePhrase"] = response.status, "-"
            reply["responseHeaders"] = [
                {"name": n, "value": v} for n, v in response.headers.items()
            ]
            reply["body"] = b64encode(response.body).decode()
            await self._session.send("Fetch.fulfillRequest", reply)

    async def _response(self, event: dict[str, Any]) -> Response | None:
        request, kind = event["request"], event["resourceType"]
        url, headers = request["url"], {n.lower(): v for n, v in request["headers"].items()}
        if kind == "Document":
            if self._frame is None:
                self._frame = event["frameId"]
                return self._served
            if event["frameId"] != self._frame:  # A script may wait for it to load.
                return Response(url, 200, {"content-type": "text/html"})
            if request["method"] == "GET" and url != self._served.url:
                self._left_for = url + request.get("urlFragment", "")
            return None
        if kind == "Stylesheet":  # Some loaders give up if one fails.
            return Response(url, 200, {"content-type": "text/css"} | _ANY_REQUEST)
        if request["method"] == "OPTIONS":  # The answer to the request itself still decides.
            return Response(url, 204, _allowing(headers))
        if kind == "Other" and url.partition("?")[0].endswith("js"):  # A worker's.
            kind = "Script"
        is_ahead = any("prefetch" in each for each in (*headers, headers.get("purpose", "")))
        if kind not in _NEEDED or is_ahead:
            return None
        if request["method"] != "GET":
            self._would_send = True
            return None
        self._requests += 1
        if self._requests > MAX_SCRIPT_REQUESTS:
            return None
        return await self._load(Asked(url, headers, kind == "Script"))


def _allowing(asked: dict[str, str]) -> dict[str, str]:
    return {
        "access-control-allow-origin": asked.get("origin", "*"),
        "access-control-allow-headers": asked.get("access-control-request-headers", "*"),
        "access-control-allow-credentials": "true",
    }
