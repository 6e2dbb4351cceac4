"""The main text of a stored site's pages, and which of them have changed."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from joblib import Parallel, cpu_count, delayed

from sitewalk.content.text.main import main_text
from sitewalk.content.text.menus import repeated_menus
from sitewalk.store.model import Decision
from sitewalk.store.protocol import Store
from sitewalk.web.encoding import decode_html

_SAMPLE = 40
BATCH = 128
_WORTH_PROCESSES = 400
_MOST_PROCESSES = 8


class TextChanges(NamedTuple):
    changed: list[str]
    template: tuple[str, ...]
    """To be stored with the site, so that later exports leave out the same blocks."""


def texts_of(store: Store, urls: Sequence[str]) -> Iterator[str]:
    menus = repeated_menus(_markups(store, _sample(urls)))
    processes = min(cpu_count(), _MOST_PROCESSES) if len(urls) >= _WORTH_PROCESSES else 1
    with Parallel(n_jobs=processes) as parallel:
        for start in range(0, len(urls), BATCH):
            batch = urls[start : start + BATCH]
            pages = zip(batch, _markups(store, batch), strict=True)
            yield from parallel(delayed(main_text)(markup, url, menus) for url, markup in pages)


def changed_texts(
    store: Store,
    before: Sequence[Decision],
    after: Sequence[Decision],
    earlier_body: Callable[[str], bytes | None],
    template: Sequence[str] | None,
) -> TextChanges:
    """Which pages of both `before` and `after` would now be exported with another `hash`.

    `earlier_body` gives the HTML that a page had in `before`, or None if it is still the latest.
    `template` is the one stored with the site, if any.
    """

    def earlier(url: str) -> str:
        return decode_html(earlier_body(url) or store.body(url) or b"")

    old = [page.url for page in before if page.in_site]
    if template is None:
        template = sorted(repeated_menus([earlier(url) for url in _sample(old)]))
    menus = frozenset(template)
    changed = [
        url
        for url in sorted({page.url for page in after if page.in_site}.intersection(old))
        if earlier_body(url)
        and main_text(earlier(url), url, menus) != main_text(_markups(store, [url])[0], url, menus)
    ]
    return TextChanges(changed, tuple(template))


def _sample(urls: Sequence[str]) -> list[str]:
    """Chosen by hash, so that it hardly changes when pages come and go."""
    return sorted(urls, key=lambda url: crc32(url.encode()))[:_SAMPLE]


def _markups(store: Store, urls: Sequence[str]) -> list[str]:
    types = {url: fetch.content_type for url, fetch in store.fetches(urls).items()}
    return [decode_html(store.body(url) or b"", types.get(url, "")) for url in urls]
