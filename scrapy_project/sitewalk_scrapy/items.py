"""A site's pages as Scrapy items. They wait for the crawl's end, when each has been judged."""

import inspect
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Any

from scrapy import Request
from scrapy.http import HtmlResponse
from scrapy.utils.asyncgen import as_async_generator

from sitewalk.errors import InputError
from sitewalk.store.protocol import Store
from sitewalk.web.encoding import decode_html


def items_of(store: Store, home: str, kinds: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The rows of the `jsonl` export."""
    from sitewalk.outputs.exports.texts import page_rows  # No other crawl waits for these.
    from sitewalk.outputs.selection import Selection, export_options

    site = store.site(home)
    assert site
    return page_rows(Selection(store, site, export_options("jsonl", kinds, None, (), ())))


async def output_of(result: Any) -> AsyncIterator[Any]:
    """The items from a callback of any form: plain or async, a generator or not."""
    result = await result if inspect.isawaitable(result) else result
    async for item in as_async_generator(result if inspect.isasyncgen(result) else _listed(result)):
        if isinstance(item, Request):
            raise InputError(
                "parse_page gave a Request, but the crawl has ended by then.\n"
                "Yield only items. To add pages to the site, use -a include=RULE."
            )
        if item is not None:
            yield item


def _listed(result: Any) -> Iterable[Any]:
    return result if isinstance(result, list | tuple | Iterator) else [result]


def stored_response(store: Store, url: str) -> HtmlResponse:
    """The page as the crawl read it: after its scripts ran, if they were needed."""
    fetch = store.fetches([url]).get(url)
    markup = decode_html(store.body(url) or b"", fetch.content_type if fetch else "")
    headers = {"content-type": "text/html; charset=utf-8"}
    if fetch:
        headers |= fetch.headers | {"etag": fetch.etag, "last-modified": fetch.last_modified}
    return HtmlResponse(
        url,
        headers={name: value for name, value in headers.items() if value},
        body=markup.encode(errors="replace"),
        encoding="utf-8",
        request=Request(url),
    )
