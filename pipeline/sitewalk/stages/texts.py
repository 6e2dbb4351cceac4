"""The text of every page of a site, in order and a batch at a time."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from joblib import Parallel, cpu_count, delayed

from sitewalk.content.text.main import main_text
from sitewalk.content.text.menus import repeated_menus
from sitewalk.store.protocol import Store
from sitewalk.web.encoding import decode_html

_SAMPLE = 40
BATCH = 128
_WORTH_PROCESSES = 400
_MOST_PROCESSES = 8


def texts_of(store: Store, urls: Sequence[str]) -> Iterator[str]:
    # Chosen by hash, so that the sample hardly changes when pages come and go.
    sample = sorted(urls, key=lambda url: crc32(url.encode()))[:_SAMPLE]
    menus = repeated_menus(_markups(store, sample))
    processes = min(cpu_count(), _MOST_PROCESSES) if len(urls) >= _WORTH_PROCESSES else 1
    with Parallel(n_jobs=processes) as parallel:
        for start in range(0, len(urls), BATCH):
            batch = urls[start : start + BATCH]
            pages = zip(batch, _markups(store, batch), strict=True)
            yield from parallel(delayed(main_text)(markup, url, menus) for url, markup in pages)


def _markups(store: Store, urls: Sequence[str]) -> list[str]:
    types = {url: fetch.content_type for url, fetch in store.fetches(urls).items()}
    return [decode_html(store.body(url) or b"", types.get(url, "")) for url in urls]
