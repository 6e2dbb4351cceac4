"""The main text of a stored site's pages, and which of them have changed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple
from zlib import crc32

from sitewalk.content.plain import plain_line
from sitewalk.content.text.main import Extracted, extract, outline
from sitewalk.content.text.selectors import Selectors
from sitewalk.content.text.template import FEWEST_PAGES, learn_template
from sitewalk.store.model import Decision
from sitewalk.store.protocol import Store
from sitewalk.web.encoding import decode_html

BATCH = 128
_SAMPLE = 25
_WORTH_PROCESSES = 400
_MOST_PROCESSES = 8


class TextChanges(NamedTuple):
    changed: list[str]
    template: tuple[str, ...] | None
    """To be stored with the site, so that later exports leave out the same blocks."""


def hash_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def template_of(
    store: Store, pages: Sequence[Decision], stored: Collection[str] | None
) -> frozenset[str]:
    """The one stored at the site's last refresh, or else what its pages show now."""
    if stored is not None:
        return frozenset(stored)
    return learn_template(map(outline, markups(store, _sample(pages))))


def texts_of(
    store: Store,
    pages: Sequence[Decision],
    template: frozenset[str],
    selectors: Selectors | None = None,
    earlier_body: Callable[[str], bytes | None] | None = None,
) -> Iterator[Extracted]:
    """In order, and a batch at a time. A page with no text of its own has its title."""
    for start in range(0, len(pages), BATCH):
        batch = pages[start : start + BATCH]
        urls = [page.url for page in batch]
        jobs = [
            (markup, url, template, selectors)
            for markup, url in zip(markups(store, urls, earlier_body), urls, strict=True)
        ]
        if len(pages) < _WORTH_PROCESSES:
            found = [extract(*job) for job in jobs]
        else:
            from joblib import Parallel, cpu_count, delayed

            parallel = Parallel(n_jobs=min(cpu_count(), _MOST_PROCESSES))
            found = parallel(delayed(extract)(*job) for job in jobs)
        for page, each in zip(batch, found, strict=True):
            yield each if each.text else each._replace(text=plain_line(page.title))


def changed_texts(
    store: Store,
    before: Sequence[Decision],
    after: Sequence[Decision],
    earlier_body: Callable[[str], bytes | None],
    template: Collection[str] | None,
) -> TextChanges:
    """Which pages of both `before` and `after` would now be exported with another `hash`.

    `earlier_body` gives the HTML that a page had in `before`, or None if it is still the latest.
    `template` is the one stored with the site, if any.
    """
    earlier = [outline(markup) for markup in markups(store, _sample(before), earlier_body)]
    old = learn_template(earlier) if template is None else frozenset(template)
    new = template_of(store, after, None)
    if len(earlier) >= FEWEST_PAGES:
        # Only what is new to the site joins its template, so untouched pages keep their text.
        new = old | new.difference(*(page.all_marks() for page in earlier))

    was = {page.url: page for page in before if page.in_site}
    pages = [p for p in after if p.in_site and p.url in was and (new != old or earlier_body(p.url))]
    old_texts = texts_of(store, [was[page.url] for page in pages], old, earlier_body=earlier_body)
    both = zip(pages, old_texts, texts_of(store, pages, new), strict=True)
    changed = sorted(page.url for page, one, other in both if one.text != other.text)
    return TextChanges(changed, tuple(sorted(new)))


def markups(
    store: Store, urls: Sequence[str], earlier_body: Callable[[str], bytes | None] | None = None
) -> list[str]:
    types = {url: fetch.content_type for url, fetch in store.fetches(urls).items()}
    bodies = ((earlier_body and earlier_body(url)) or store.body(url) or b"" for url in urls)
    return [decode_html(body, types.get(url, "")) for url, body in zip(urls, bodies, strict=True)]


def _sample(pages: Sequence[Decision]) -> list[str]:
    """Chosen by hash, so that it hardly changes when pages come and go."""
    urls = [page.url for page in pages if page.in_site and page.kind not in ("copy", "utility")]
    return sorted(urls, key=lambda url: crc32(url.encode()))[:_SAMPLE]
