"""The main text of a stored site's pages, and which of them have changed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from sitewalk.content.plain import plain_line
from sitewalk.content.text.main import Extracted, extract, outline
from sitewalk.content.text.selectors import Selectors
from sitewalk.content.text.template import FEWEST_PAGES, learn_template
from sitewalk.store.model import Decision, StoredSite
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


class Edit(NamedTuple):
    old: str
    new: str


class TextComparison:
    """A site's texts before and after a refresh, both by today's extractor.

    `earlier_body` gives the HTML that a page had in `before`, or None if it is still the latest.
    """

    def __init__(
        self,
        store: Store,
        site: StoredSite,
        before: Sequence[Decision],
        after: Sequence[Decision],
        earlier_body: Callable[[str], bytes | None],
    ) -> None:
        self._store, self._earlier_body = store, earlier_body
        self._before = {page.url: page for page in before if page.in_site}
        self._after = {page.url: page for page in after if page.in_site}
        earlier = [outline(markup) for markup in markups(store, _sample(before), earlier_body)]
        self._old = learn_template(earlier) if site.template is None else frozenset(site.template)
        self._new = template_of(store, after, None)
        if len(earlier) >= FEWEST_PAGES:
            # Only what is new to the site joins its template, so untouched pages keep their text.
            self._new = self._old | self._new.difference(*(page.all_marks() for page in earlier))

    def remembered_in(self, site: StoredSite) -> StoredSite:
        """The refreshed site as it is to be saved, so that exports leave out the same blocks."""
        return replace(site, template=tuple(sorted(self._new)))

    def edits(self) -> Iterator[tuple[str, Edit]]:
        """The pages of both crawls that would now be exported with another `hash`, by URL."""
        kept = sorted(self._before.keys() & self._after.keys())
        urls = [url for url in kept if self._new != self._old or self._earlier_body(url)]
        for url, old, new in zip(urls, self.old_texts(urls), self.new_texts(urls), strict=True):
            if hash_of(old) != hash_of(new):
                yield url, Edit(old, new)

    def old_texts(self, urls: Sequence[str]) -> Iterator[str]:
        """Of any pages that the site had, gone or not. Compare texts by `hash_of`."""
        pages = [self._before[url] for url in urls]
        found = texts_of(self._store, pages, self._old, earlier_body=self._earlier_body)
        return (each.text for each in found)

    def new_texts(self, urls: Sequence[str]) -> Iterator[str]:
        pages = [self._after[url] for url in urls]
        return (each.text for each in texts_of(self._store, pages, self._new))


def changed_texts(
    store: Store,
    before: Sequence[Decision],
    after: Sequence[Decision],
    earlier_body: Callable[[str], bytes | None],
    template: tuple[str, ...] | None,
) -> TextChanges:
    site = StoredSite(home="", seeds=(), template=template)
    texts = TextComparison(store, site, before, after, earlier_body)
    return TextChanges([url for url, _ in texts.edits()], texts.remembered_in(site).template)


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
