"""Adds to a site's history how it differs from the one that was stored."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any
from zlib import crc32

from msgspec.structs import replace

from sitewalk.content.difference import difference, resemble, sketch_of
from sitewalk.crawling.finding import Finding
from sitewalk.results import Changes, Move
from sitewalk.store.history import Change, Happening, History, history_of
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.urls import place

if TYPE_CHECKING:
    from sitewalk.stages.texts import TextComparison


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def with_history(
    store: Store, before: Finding, after: Finding, *, is_refresh: bool, checked: Collection[str]
) -> Finding:
    """Call it before `after` is saved. A refresh counts as having told what is new."""
    old = {decision.url: decision for decision in before.decisions if decision.in_site}
    new = {decision.url: decision for decision in after.decisions if decision.in_site}
    decided = {decision.url: decision for decision in after.decisions}
    # What a correction leaves out has not gone.
    lost = [
        url for url in old.keys() - new.keys() if url not in decided or not decided[url].overruled
    ]
    differing = [url for url in old.keys() & new.keys() if old[url].digest != new[url].digest]
    if not (is_refresh or lost or differing):
        return after  # A crawl that only goes on finds pages, not changes.

    from sitewalk.stages.texts import TextComparison

    texts = TextComparison(
        store,
        before.site,
        before.decisions,
        after.decisions,
        lambda url: store.earlier_body(url, old[url].digest),
    )
    history = history_of(before.site)
    book = _Book(history, before.site.seen)
    edits: dict[str, tuple[str, str]] = dict(texts.edits())
    renamed = [url for url in differing if url not in edits and old[url].title != new[url].title]
    edits |= {
        url: (text, text) for url, text in zip(renamed, texts.new_texts(renamed), strict=True)
    }
    for url, (was, text) in edits.items():
        book.changed(old[url], was, new[url], text)
    for url in (url for url in differing if url not in edits):
        is_compared = store.earlier_body(url, old[url].digest) is not None
        if not is_compared and _was_compared_elsewhere(store, after.site.home, new[url]):
            book.enter(url, "changed", title=old[url].title)
    for url, was in zip(lost, texts.old_texts(lost), strict=True):
        book.gone(old[url], was)
    for url in new.keys() - old.keys():
        book.added(new[url], texts)
    book.pair_moves(decided, texts)
    if is_refresh:
        history.refreshes += 1
        history.unchecked = tuple(sorted(old.keys() & new.keys() - set(checked)))
    site = replace(
        texts.remembered_in(after.site), history=history.packed(), changes=None, seen=book.now
    )
    return Finding(site, after.decisions)


def last_changes(site: StoredSite) -> Changes:
    """What its last refresh told, and anything found since."""
    history = history_of(site)
    recent = history.since(history.refreshes - 1)
    return Changes(
        **{
            what: [u for u, c in recent.items() if c.what == what]
            for what in ("added", "changed", "gone")
        },
        unchecked=list(history.unchecked),
        moved=[Move(from_=url, to=c.moved_to) for url, c in recent.items() if c.moved_to],
    )


class _Book:
    """Enters changes, each joined with the one that no refresh has told of yet, if any."""

    def __init__(self, history: History, last_seen: str) -> None:
        self._history, self._last_seen = history, last_seen
        self._untold = history.since(history.refreshes)
        self.now = now()

    def enter(self, url: str, what: Happening, **details: Any) -> None:
        change = Change(
            what=what,
            refresh=self._history.refreshes + 1,
            before=self._last_seen,
            after=self.now,
            **details,
        )
        untold = self._untold.get(url)
        if untold and untold.what == "added":  # Nobody has heard of this page yet.
            if what == "gone":
                self._forget(url)
            return
        if untold:
            change = replace(change, before=untold.before, was=untold.was, title=untold.title)
        self._history.changes[url] = self._untold[url] = change

    def changed(self, old: Decision, was: str, new: Decision, text: str) -> None:
        if (untold := self._untold.get(old.url)) and untold.was == _version(new, text):
            self._forget(old.url)
        else:
            self.enter(
                old.url,
                "changed",
                was=_version(old, was),
                title=old.title,
                difference=difference(was, text),
            )

    def gone(self, old: Decision, was: str) -> None:
        self.enter(
            old.url,
            "gone",
            was=_version(old, was),
            title=old.title,
            was_content=old.kind == "content" or self._is_older(old.url, old.copy_of or ""),
            shingles=sketch_of(was),
        )

    def added(self, new: Decision, texts: "TextComparison") -> None:
        if (untold := self._untold.get(new.url)) is None:
            self.enter(new.url, "added")
        elif untold.was == _version(new, next(texts.new_texts([new.url]))):
            self._forget(new.url)
        else:
            self.enter(new.url, "changed")

    def pair_moves(self, decided: dict[str, Decision], texts: "TextComparison") -> None:
        """By a redirect or a new spelling, else by the text, where that leaves no choice."""
        gone = {u: c for u, c in self._untold.items() if c.what == "gone" and not c.moved_to}
        added = {
            u
            for u, c in self._untold.items()
            if c.what == "added" and u in decided and decided[u].in_site
        }
        added -= {change.moved_to for change in self._untold.values()}

        def pair(
            old_key: Callable[[str], Hashable],
            new_key: Callable[[str], Hashable],
            confirm: Callable[[str, str], bool] = lambda *_: True,
        ) -> None:
            sides: defaultdict[Hashable, tuple[list[str], list[str]]] = defaultdict(
                lambda: ([], [])
            )
            for side, (urls, key) in enumerate([(gone, old_key), (added, new_key)]):
                for url in urls:
                    sides[key(url)][side].append(url)
            for olds, news in sides.values():
                if len(olds) == len(news) == 1 and confirm(olds[0], news[0]):
                    self._history.changes[olds[0]] = replace(gone.pop(olds[0]), moved_to=news[0])
                    added.remove(news[0])

        pair(lambda url: place((url in decided and decided[url].same_as) or url), place)
        if gone and added:
            urls = sorted(added)
            sketches = dict(zip(urls, map(sketch_of, texts.new_texts(urls)), strict=True))

            def resembles(old: str, new: str) -> bool:
                return resemble(gone[old].shingles, sketches[new])

            pair(
                lambda url: (gone[url].title, gone[url].shingles),
                lambda url: (decided[url].title, sketches[url]),
            )
            pair(lambda url: gone[url].shingles, sketches.get)
            pair(lambda url: gone[url].title, lambda url: decided[url].title, resembles)

    def _is_older(self, copy: str, original: str) -> bool:
        """While a page stands at its old and its new URL, the old one may pass for the copy."""
        added = {
            url
            for url in (copy, original)
            if (c := self._history.changes.get(url)) and c.what == "added"
        }
        return added == {original}

    def _forget(self, url: str) -> None:
        del self._history.changes[url], self._untold[url]


def _was_compared_elsewhere(store: Store, home: str, page: Decision) -> bool:
    """Where another site's refresh came first, the older text is no longer stored."""
    met = store.sites_that_met(page.url)
    return any(site.home != home and theirs.digest == page.digest for site, theirs in met)


def _version(page: Decision, text: str) -> str:
    from sitewalk.stages.texts import hash_of

    return f"{hash_of(text)[:16]}{crc32(page.title.encode(errors='replace')):x}"
