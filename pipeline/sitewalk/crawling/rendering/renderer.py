"""From a page as it was served to the answer for its URL, once a browser has shown it."""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from sitewalk.browser.chromium import Chromium
from sitewalk.crawling.crawl import Crawl
from sitewalk.errors import SitewalkError
from sitewalk.web.compression import decompress, unpack
from sitewalk.web.encoding import decode
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.limits import MAX_BODY_BYTES, MAX_SCRIPT_REQUESTS, MB, UnreadableError
from sitewalk.web.page import Page
from sitewalk.web.readers import Answer
from sitewalk.web.responses import BY_SCRIPT
from sitewalk.web.scripts.reading import as_served
from sitewalk.web.scripts.routes import RENDERED
from sitewalk.web.scripts.scripting import Scripting
from sitewalk.web.scripts.signs import has_placeholder
from sitewalk.web.urls import origin, path_of, try_normalize, with_route

if TYPE_CHECKING:
    from sitewalk.browser.visit import Asked, Shown

Download = Callable[[Crawl, str, dict[str, str]], Awaitable[Response | Fetch]]
"""Asks for a URL with these headers, and follows no redirect. A Fetch says why it could not."""
Read = Callable[[Response], Awaitable[Answer]]

_HTML = {"content-type": "text/html; charset=utf-8"}
# The client has its own, and the browser's would make one file look like many.
_NOT_PASSED_ON = re.compile(
    r"sec-|if-|proxy-|(?:host|cookie|user-agent|referer|connection|accept-(?:encoding|language))$"
)
_NOT_PASSED_BACK = ("content-encoding", "content-length", "transfer-encoding", "set-cookie")
_CACHE_BYTES = 64 * MB
_MOST_CACHED = 2_000
_LONGEST_IN_TIMEOUTS = 20
_A_SENTENCE, _AN_APOLOGY = 40, 150


class Rendered(NamedTuple):
    answer: Answer
    response: Response | None
    """What the browser built, if that is the answer."""


class Renderer:
    """One for all the crawls of a run."""

    def __init__(self, user_agent: str, download: Download, read: Read) -> None:
        self.chromium = Chromium(user_agent)
        self._download, self._read = download, read
        self._loads: OrderedDict[object, asyncio.Future[Response | Fetch]] = OrderedDict()
        self._cached_bytes = 0

    async def render(self, crawl: Crawl, served: Answer) -> Rendered:
        fetch, body = served
        assert fetch.page
        try:
            await self.chromium.start()
        except SitewalkError as error:
            if "render" in crawl.options.given:
                raise
            crawl.rendering.trouble = str(error)
            return Rendered(served, None)
        failures: list[Fetch] = []
        shown = await self._show(crawl, fetch, as_served(unpack(body)), failures)
        if shown is None:
            if fetch.scripting.need == "text":
                return _unfinished(fetch.url, "its scripts did not finish")
            crawl.warn("Some pages crashed or hung in Chromium, and are read as they were served.")
            return unchanged(served)
        if shown.is_cut:
            crawl.warn(
                f"Some pages made over {MAX_SCRIPT_REQUESTS} requests in Chromium. "
                "The rest were not sent."
            )

        response = _response(fetch, shown, may_move=crawl.landing is not None)
        new, new_body = await self._read(response)
        scripting = replace(fetch.scripting, is_tried=True)
        if page := new.page:
            is_empty = page.wall == "app-shell"
            scripting = replace(
                scripting,
                buttons=new.scripting.buttons,
                dead_buttons=new.scripting.dead_buttons,
                added_text=not is_empty and _adds_text(fetch, page),
                added_links=_added_links(fetch.page, page),
            )
            failure = min(failures, key=_gravity, default=None)
            if failure and _may_do_better_later(page, scripting, failure):
                return _unfinished(fetch.url, _needing(failure))
            obstacle = _obstacle(page, scripting, failure, would_send=shown.would_send)
            is_gain = scripting.added_text or scripting.added_links
            if not (is_gain or (crawl.options.render and not is_empty and not obstacle)):
                return unchanged(served, obstacle)
            scripting = replace(scripting, obstacle=obstacle)
            if is_empty and scripting.need != "text":  # It is only short.
                page.wall = None
        new = replace(new, is_rendered=True, scripting=scripting, fetched=fetch.fetched)
        return Rendered((new, new_body), response)

    async def _show(
        self, crawl: Crawl, fetch: Fetch, body: bytes, failures: list[Fetch]
    ) -> "Shown | None":
        """`failures` gains what stood in the way of each request."""
        from playwright.async_api import Error

        from sitewalk.browser.visit import show

        async def load(asked: "Asked") -> Response | None:
            found = await self._load(crawl, asked)
            if isinstance(found, Fetch):
                failures.append(found)
                return None
            if found.status >= 500 or found.status in (408, 429):
                detail = f"it answered {found.status}"
                failures.append(Fetch(url=found.url, outcome=Outcome.UNREACHABLE, detail=detail))
            return found

        is_utf8 = decode(body, fetch.content_type)[0].startswith("utf-8")
        parameters = fetch.content_type.partition(";")[2]
        headers = _HTML if is_utf8 else {"content-type": f"text/html;{parameters}"}
        served = Response(fetch.url.partition("#")[0], 200, headers, body)
        seconds = crawl.options.timeout
        try:
            async with (
                self.chromium.tab(fetch.url) as tab,
                asyncio.timeout(_LONGEST_IN_TIMEOUTS * seconds),
            ):
                return await show(tab, fetch.url, served, load, 2 * seconds)
        except (Error, TimeoutError):
            return None

    async def _load(self, crawl: Crawl, asked: "Asked") -> Response | Fetch:
        """Pages that share a script or its data fetch it once."""
        url = try_normalize(asked.url)
        if refusal := crawl.refusal_to_load(url, asked.is_code) if url else "it is malformed":
            return Fetch(url=asked.url, outcome=Outcome.SKIPPED, detail=refusal)
        headers = {n: value for n, value in asked.headers.items() if not _NOT_PASSED_ON.match(n)}
        key = crawl.typed, asked.url, *sorted(headers.items())
        if key not in self._loads:
            self._loads[key] = asyncio.ensure_future(self._unpacked(crawl, asked.url, headers))
        self._loads.move_to_end(key)
        return await asyncio.shield(self._loads[key])

    async def _unpacked(self, crawl: Crawl, url: str, headers: dict[str, str]) -> Response | Fetch:
        sent = await self._download(crawl, url, headers)
        if isinstance(sent, Fetch):
            return sent
        try:
            body = decompress(sent.body, sent.headers.get("content-encoding", ""), MAX_BODY_BYTES)
        except UnreadableError as error:
            return Fetch(url=url, outcome=Outcome.UNREADABLE, detail=str(error))
        self._cached_bytes += len(body)
        if self._cached_bytes > _CACHE_BYTES or len(self._loads) > _MOST_CACHED:
            self._forget_the_older_half()
        kept = {name: value for name, value in sent.headers.items() if name not in _NOT_PASSED_BACK}
        return Response(url, sent.status, kept, body)

    def _forget_the_older_half(self) -> None:
        for _ in range(len(self._loads) // 2):
            self._loads.popitem(last=False)
        self._cached_bytes //= 2


def unchanged(served: Answer, obstacle: str = "") -> Rendered:
    """For a page to which a browser has nothing to add."""
    fetch, body = served
    scripting = replace(fetch.scripting, is_tried=True, obstacle=obstacle)
    return Rendered((replace(fetch, scripting=scripting), body), None)


def _may_do_better_later(page: Page, tried: Scripting, failure: Fetch) -> bool:
    """An app that cannot have its data shows nothing, or says so in a line."""
    if tried.need != "text" or failure.outcome is not Outcome.UNREACHABLE:
        return False
    is_brief = sum(block.size - block.linked for block in page.blocks) < _AN_APOLOGY
    return not tried.added_text or (is_brief and _is_own(failure, page))


def _obstacle(page: Page, tried: Scripting, failure: Fetch | None, *, would_send: bool) -> str:
    """Why the page did not get what it needs. Empty if it did, or proves to need nothing."""
    is_empty = tried.need == "text" and page.wall == "app-shell"
    is_met = tried.added_text or (tried.added_links and not is_empty)
    if is_met or tried.need in (None, "more"):
        return ""
    if failure and (is_empty or _is_own(failure, page)):
        return _needing(failure)
    if is_empty and would_send:
        return "its scripts ask for data by POST, which is never sent"
    is_a_menu = tried.added_links and not has_placeholder(page)
    return "it stays empty in Chromium" if is_empty and not is_a_menu else ""


def _is_own(failure: Fetch, page: Page) -> bool:
    return failure.url.startswith(origin(page.url) + "/")


def _gravity(failure: Fetch) -> tuple[bool, str]:
    return failure.outcome is not Outcome.UNREACHABLE, failure.url


def _needing(failure: Fetch) -> str:
    return f"its scripts need {failure.url}, and {failure.detail}"


def _response(served: Fetch, shown: "Shown", *, may_move: bool) -> Response:
    """An app that only rewrites its address has redirected too. The server may not know the new
    one, so the seed stays where it is.
    """
    url = served.url
    target = with_route(shown.url) or served.url
    has_moved = may_move and _path(target) != _path(served.url)
    if shown.markup is None or has_moved:
        return Response(url, 302, {"location": target, BY_SCRIPT: "1"})
    markup = RENDERED + shown.markup
    return Response(url, 200, _HTML | served.headers, markup.encode(errors="replace"))


def _path(url: str) -> str:
    return path_of(url.partition("#")[0]).rstrip("/").removesuffix("/index.html")


def _adds_text(fetch: Fetch, shown: Page) -> bool:
    """More than the labels of a menu, a date or a notice beside much text."""
    served = fetch.page
    assert served
    before = "".join(served.text.split())
    added = sum(
        block.size - block.linked
        for block, text in zip(shown.blocks, shown.block_texts(), strict=True)
        if "".join(text.split()) not in before
    )
    had = sum(block.size - block.linked for block in served.blocks)
    if fetch.scripting.need == "text":
        return added > min(had, _A_SENTENCE)
    return added > (_AN_APOLOGY + had / 5 if fetch.scripting.need == "links" else _A_SENTENCE)


def _added_links(served: Page, shown: Page) -> tuple[str, ...]:
    own = origin(served.url) + "/"
    return tuple(url for url in shown.links if url.startswith(own) and url not in served.links)


def _unfinished(url: str, detail: str) -> Rendered:
    return Rendered((Fetch(url=url, outcome=Outcome.UNREACHABLE, detail=detail), b""), None)
