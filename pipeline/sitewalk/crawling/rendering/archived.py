"""Renders an archive's pages, with the scripts and data that the archive holds."""

import asyncio
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.rendering.renderer import Renderer, unchanged
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.readers import Answer, Readers

T = TypeVar("T")


class ArchiveRenderer:
    """It has a thread of its own, since the caller's may be running an event loop."""

    def __init__(self, archive: Archive, readers: Readers) -> None:
        self._archive, self._readers = archive, readers
        self._thread, self._runner = ThreadPoolExecutor(1), asyncio.Runner()
        self._renderer = Renderer("sitewalk", self._download, self._read)

    def render(self, pages: Sequence[tuple[Crawl, Answer]]) -> list[Answer]:
        async def render_all() -> list[Answer]:
            return await asyncio.gather(*(self._render(*page) for page in pages))

        return self._run(render_all())

    def close(self) -> None:
        with self._thread:
            self._run(self._renderer.chromium.close())
            self._thread.submit(self._runner.close)

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return self._thread.submit(self._runner.run, work).result()

    async def _render(self, crawl: Crawl, served: Answer) -> Answer:
        fetch = served[0]
        scripts = fetch.page.scripts if fetch.page and not crawl.options.render else ()
        if scripts and not any(map(self._archive.whole_response, scripts)):  # Spares the browser.
            is_needed = fetch.scripting.need in ("text", "links")
            obstacle = f"its scripts, such as {scripts[0]}, are not archived"
            return unchanged(served, obstacle if is_needed else "").answer
        return (await self._renderer.render(crawl, served)).answer

    async def _download(self, _: Crawl, url: str, __: dict[str, str]) -> Response | Fetch:
        absent = Fetch(url=url, outcome=Outcome.NOT_ARCHIVED, detail="it is not archived")
        return self._archive.whole_response(url) or absent

    async def _read(self, response: Response) -> Answer:
        return (await asyncio.wrap_future(self._readers.submit([response])))[0]
