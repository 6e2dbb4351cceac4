"""Builds the index at first use, and afterwards rewrites only the pages that differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

import Stemmer
from msgspec import Struct, msgpack

from sitewalk.content.plain import plain_line
from sitewalk.content.text.packed import EXTRACTOR
from sitewalk.content.text.targets import without_targets
from sitewalk.progress import Progress
from sitewalk.stages.search.terms import stemming_language, terms_of
from sitewalk.store.batches import batched
from sitewalk.store.model import StoredSite
from sitewalk.store.passages.protocol import Entry, IndexedPage, PassageIndex
from sitewalk.store.protocol import Store

if TYPE_CHECKING:
    from sitewalk.crawling.finding import Finding
    from sitewalk.stages.texts import PageText

INDEXER = f"2 {EXTRACTOR} {Stemmer.version()}"
"""Raise its number when any entry would come out otherwise, and indexes are built again."""
_PAGES_AT_ONCE = 200
_MOST_LABELS = 8
_LONGEST_LABEL = 100


class IndexedSite(Struct):
    revision: str = ""
    languages: tuple[str, ...] = ()
    pages: int = 0


class Current(NamedTuple):
    passages: PassageIndex
    languages: set[str]
    """Of the pages that are searched."""
    pages: int
    """In the whole index."""


class _Citations(NamedTuple):
    pages: int = 0
    """Rounded down to a power of two, so that one more link seldom changes an entry."""
    labels: tuple[str, ...] = ()


@contextmanager
def current_index(store: Store, home: str | None = None) -> Iterator[Current]:
    """Up to date for one site or for all."""
    with closing(store.passages()) as index:
        states = {h: msgpack.decode(s, type=IndexedSite) for h, s in index.states().items()}
        revisions = store.revisions()
        for dropped in states.keys() - revisions.keys():
            index.finish(dropped, (), None)
            del states[dropped]
        wanted = {h: f"{INDEXER} {name}" for h, name in revisions.items() if home in (None, h)}
        stale = {h for h, name in wanted.items() if states.get(h, IndexedSite()).revision != name}
        for site in store.sites() if stale else ():
            if site.home in stale:
                states[site.home] = _index_site(store, index, site, wanted[site.home])
        languages = {language for h in wanted.keys() & states for language in states[h].languages}
        yield Current(index, languages, sum(state.pages for state in states.values()))


def _index_site(store: Store, index: PassageIndex, site: StoredSite, revision: str) -> IndexedSite:
    from sitewalk.stages.kinds import judged
    from sitewalk.stages.texts import facts_of, texts_of

    finding = judged(store, site)
    site = finding.site
    cited = _citations(store, finding)
    pages = [page for page in finding.decisions if page.kind == "content"]
    pages.sort(key=lambda page: -cited[page.url].pages)
    progress, done, languages = Progress("Pages indexed", len(pages)), 0, set()
    facts = facts_of(store, site, pages)
    stamps = {}
    for page in pages:
        languages.add(stemming_language(facts[page.url].language))
        sources = [INDEXER, facts[page.url].stamp, page.title, cited[page.url]]
        stamps[page.url] = sha256(msgpack.encode(sources)).hexdigest()[:16]
    known: dict[str, str] = {}
    for urls in batched(stamps, 20 * _PAGES_AT_ONCE):
        known |= index.stamps(urls)
    stale = [page for page in pages if known.get(page.url) != stamps[page.url]]
    for batch in batched(texts_of(store, site, stale), _PAGES_AT_ONCE):
        index.replace([_indexed(t, stamps[t.page.url], cited[t.page.url]) for t in batch])
        done += len(batch)
        progress.update(len(pages) - len(stale) + done)
    state = IndexedSite(revision, tuple(sorted(languages)), len(pages))
    index.finish(site.home, stamps, msgpack.encode(state))
    return state


def _citations(store: Store, finding: "Finding") -> defaultdict[str, _Citations]:
    """What the site's own text calls each page, and how often. Menus say it on every page."""
    from sitewalk.content.template import Template

    template = finding.site.boilerplate or Template()
    ends = {d.url: end for d in finding.decisions if (end := d.same_as or d.copy_of)}
    wanted = {d.url for d in finding.decisions if d.kind == "content"}
    labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
    citing: Counter[str] = Counter()
    for page in store.pages(d.url for d in finding.decisions if d.kind in ("content", "listing")):
        links = {(ends.get(a.url, a.url), a.label) for a in template.own_anchors(page)}
        links = {(url, label) for url, label in links if url in wanted and url != page.url}
        citing.update({url for url, _ in links} if page.url in wanted else ())
        for url, label in links:
            labels[url][label[:_LONGEST_LABEL]] += 1
    cited: defaultdict[str, _Citations] = defaultdict(_Citations)
    for url, counts in labels.items():
        usual = sorted(counts, key=lambda label: (-counts[label], label))[:_MOST_LABELS]
        cited[url] = _Citations(1 << citing[url].bit_length() >> 1, tuple(sorted(usual)))
    return cited


def _indexed(text: "PageText", stamp: str, cited: _Citations) -> IndexedPage:
    from sitewalk.stages.texts import chunks_of

    language, title = stemming_language(text.facts.language), plain_line(text.page.title)

    def terms(texts: Sequence[str]) -> str:
        return " ".join(terms_of(" ".join(texts), language))

    title_terms, link_terms = terms([title]), terms(cited.labels)
    chunks = list(chunks_of(text))
    entries = [
        Entry(
            **chunk._asdict(),
            title_terms=title_terms,
            link_terms=link_terms,
            title=title,
            page_passages=len(chunks),
            citations=cited.pages,
            heading_terms=terms(chunk.headings),
            terms=terms([without_targets(chunk.text)]),
        )
        for chunk in chunks
    ]
    return IndexedPage(text.page.url, stamp, entries)
