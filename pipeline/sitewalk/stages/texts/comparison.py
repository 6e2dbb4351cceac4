"""A site's texts before and after a refresh, both by today's extractor."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.content.text.clocks import learn_clocks
from sitewalk.content.text.packed import Settings
from sitewalk.stages.texts.hashes import hash_of
from sitewalk.stages.texts.stored import EarlierBody, Texts, fresh_texts
from sitewalk.stages.texts.template import grown, learnt_from, sample
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.page import Page


class Edit(NamedTuple):
    old: str
    new: str


class TextComparison:
    """`earlier_body` gives the HTML that a page had in `before`, or None if it is the latest."""

    def __init__(
        self,
        store: Store,
        site: StoredSite,
        before: Sequence[Decision],
        after: Sequence[Decision],
        earlier_body: EarlierBody,
    ) -> None:
        self._store, self._earlier_body = store, earlier_body
        self._before = {page.url: page for page in before if page.in_site}
        self._after = {page.url: page for page in after if page.in_site}
        earlier = list(self._earlier_pages(sample(before)))
        self._old = site.template or learnt_from(earlier, site.boilerplate)
        self._new = learnt_from(list(store.pages(sample(after))))
        if old := self._old:
            touched = [page for page in earlier if page.url in self._touched]
            latest = {page.url: page for page in store.pages(page.url for page in earlier)}
            visits = ((page, latest[page.url]) for page in earlier if page.url in latest)
            clocks = learn_clocks(visits, old.stencils) if touched else frozenset()
            self._old = replace(old, clocks=old.clocks | clocks)
            untouched = store.pages(url for url in self._kept if url not in self._touched)
            self._new = grown(self._old, self._new or old, chain(earlier, untouched))

    def remembered_in(self, site: StoredSite) -> StoredSite:
        """The refreshed site as it is to be saved, so that exports leave out the same blocks."""
        return replace(site, template=self._new)

    def edits(self) -> Iterator[tuple[str, Edit]]:
        """The pages of both crawls whose text has changed, by URL."""
        is_first_template = self._new and not self._old
        urls = [url for url in self._kept if is_first_template or url in self._touched]
        for url, old, new in zip(urls, self.old_texts(urls), self.new_texts(urls), strict=True):
            if hash_of(old) != hash_of(new):
                yield url, Edit(old, new)

    def old_texts(self, urls: Sequence[str]) -> Iterator[str]:
        """Of any pages that the site had, gone or not. Compare texts by `hash_of`."""
        pages = [self._before[url] for url in urls]
        texts = fresh_texts(self._store, pages, Settings(self._old), self._earlier_body)
        return (text.document.markdown() for text in texts)

    def new_texts(self, urls: Sequence[str]) -> Iterator[str]:
        texts = Texts(self._store, self._new).of([self._after[url] for url in urls])
        return (text.document.markdown() for text in texts)

    @cached_property
    def _kept(self) -> list[str]:
        return sorted(self._before.keys() & self._after.keys())

    @cached_property
    def _touched(self) -> set[str]:
        return {url for url in self._kept if self._earlier_body(url)}

    def _earlier_pages(self, urls: list[str]) -> Iterator[Page]:
        from sitewalk.web.html import parse_again

        for page in self._store.pages(urls):
            if body := self._earlier_body(page.url):
                content_type, _ = self._store.bodies([page.url]).get(page.url, ("", b""))
                page = parse_again(page, body, content_type)
            yield page
