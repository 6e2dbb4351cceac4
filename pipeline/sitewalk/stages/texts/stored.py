"""Reads main texts from the store, and makes those that it lacks or that are out of date."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from msgspec import msgpack
from msgspec.structs import astuple

from sitewalk.content.text.clocks import TextTemplate
from sitewalk.content.text.document import Document
from sitewalk.content.text.packed import (
    EXTRACTOR,
    Facts,
    Job,
    Settings,
    unpack_document,
    unpack_facts,
)
from sitewalk.stages.texts.making import make_texts
from sitewalk.stages.texts.template import template_of
from sitewalk.store.batches import batched
from sitewalk.store.codec import DamageError, noticing_damage
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store, StoredText

if TYPE_CHECKING:
    from sitewalk.content.text.selectors import Selectors

EarlierBody = Callable[[str], bytes | None]

_AT_ONCE = 64


class PageText(NamedTuple):
    page: Decision
    facts: Facts
    document: Document


def texts_of(
    store: Store, site: StoredSite, pages: Sequence[Decision], selectors: "Selectors | None" = None
) -> Iterator[PageText]:
    """In the order of `pages`. What a user's own selectors give is not stored."""
    template = template_of(store, site)
    if selectors and selectors.flagged():
        return fresh_texts(store, pages, Settings(template, selectors))
    return Texts(store, template).of(pages)


def facts_of(store: Store, site: StoredSite, pages: Sequence[Decision]) -> dict[str, Facts]:
    """By URL. Only the first call for a page reads its HTML."""
    texts = Texts(store, template_of(store, site))
    facts = texts.stored_facts(pages)
    missing = [page for page in pages if page.url not in facts]
    return facts | {text.page.url: text.facts for text in texts.of(missing)}


def fresh_texts(
    store: Store, pages: Sequence[Decision], settings: Settings, earlier: EarlierBody | None = None
) -> Iterator[PageText]:
    jobs = _jobs(store, pages, lambda _: "", earlier)
    for page, made in zip(pages, make_texts(jobs, settings, len(pages)), strict=True):
        yield _unpacked(page, StoredText(page.url, *made))


class Texts:
    def __init__(self, store: Store, template: TextTemplate | None) -> None:
        self._store, self._settings = store, Settings(template)
        parts = [sorted(part) for part in astuple(template)] if template else None
        self._version = sha256(msgpack.encode([EXTRACTOR, parts])).digest()

    def of(self, pages: Sequence[Decision]) -> Iterator[PageText]:
        known = set(self.stored_facts(pages))
        missing = [page for page in pages if page.url not in known]
        jobs = _jobs(self._store, missing, self._stamp)
        with closing(make_texts(jobs, self._settings, len(missing))) as making:
            for batch in batched(pages, _AT_ONCE):
                made = [StoredText(p.url, *next(making)) for p in batch if p.url not in known]
                if made:
                    self._store.save_texts(made)
                stored = self._store.texts([page.url for page in batch if page.url in known])
                texts = {text.url: text for text in (*made, *stored)}
                yield from (self._whole(page, texts.get(page.url)) for page in batch)

    def stored_facts(self, pages: Sequence[Decision]) -> dict[str, Facts]:
        found = {}
        for batch in batched(pages, 16 * _AT_ONCE):
            stamps = {page.url: self._stamp(page) for page in batch}
            for text in self._store.texts(list(stamps), with_documents=False):
                with suppress(DamageError), noticing_damage():
                    if (facts := unpack_facts(text.facts)).stamp == stamps[text.url]:
                        found[text.url] = facts
        return found

    def _whole(self, page: Decision, text: StoredText | None) -> PageText:
        """It is made again if it is damaged, or if a crawl has just done away with it."""
        if text:
            with suppress(DamageError):
                return _unpacked(page, text)
        [made] = make_texts(_jobs(self._store, [page], self._stamp), self._settings, 0)
        self._store.save_texts([text := StoredText(page.url, *made)])
        return _unpacked(page, text)

    def _stamp(self, page: Decision) -> str:
        return sha256(self._version + page.digest.encode()).hexdigest()[:16]


def _jobs(
    store: Store,
    pages: Sequence[Decision],
    stamp: Callable[[Decision], str],
    earlier: EarlierBody | None = None,
) -> Iterator[Job]:
    for batch in batched(pages, _AT_ONCE // 2):
        bodies = store.bodies([page.url for page in batch])
        for page in batch:
            content_type, body = bodies.get(page.url, ("", b""))
            body = (earlier and earlier(page.url)) or body
            yield Job(page.url, page.title, stamp(page), content_type, body)


def _unpacked(page: Decision, text: StoredText) -> PageText:
    with noticing_damage():
        return PageText(page, unpack_facts(text.facts), unpack_document(text.document or b""))
