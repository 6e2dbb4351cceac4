"""Which stored sites say the same things as one of them."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping
from math import hypot, log, log1p

from msgspec import msgpack

from sitewalk.content.template import Template
from sitewalk.progress import Progress
from sitewalk.stages.kinds import judged
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.words import words

_PAGES = 20
_PAGE_CHARS = 4_000
_TERMS = 400
_decode = msgpack.Decoder(dict[str, float]).decode


def most_similar(store: Store, home: str, top: int) -> list[tuple[str, float]]:
    """By the cosine of TF-IDF vectors. One site is compared with the others, and no other pair."""
    packed = _vectors(store)
    sites = Counter(term for each in packed.values() for term in _decode(each))
    idf = {term: log((len(packed) + 1) / count) for term, count in sites.items()}

    def unit(vector: Mapping[str, float]) -> dict[str, float]:
        weighted = {term: weight * idf[term] for term, weight in vector.items()}
        length = hypot(*weighted.values()) or 1
        return {term: weight / length for term, weight in weighted.items()}

    own = unit(_decode(packed.pop(home)))

    def cosine(other: str) -> float:
        theirs = unit(_decode(packed[other]))
        return round(sum(own[term] * theirs[term] for term in own.keys() & theirs.keys()), 4)

    best = heapq.nsmallest(top, ((-cosine(other), other) for other in packed))
    return [(other, -score) for score, other in best if score]


def _vectors(store: Store) -> dict[str, bytes]:
    lacking = [site for home in store.sites_lacking("terms") if (site := store.site(home))]
    progress, fresh = Progress("Sites read", len(lacking)), {}
    for site in lacking:
        fresh[site.home] = msgpack.encode(_terms(store, site))
        progress.update(len(fresh))
    store.save_derived("terms", fresh)
    return store.derived("terms") | fresh


def _terms(store: Store, site: StoredSite) -> dict[str, float]:
    """Its key pages' own words, and their English, so that sites in two languages can meet."""
    site = judged(store, site).site
    template = site.boilerplate or Template()
    weights: defaultdict[str, float] = defaultdict(float)
    for page in store.pages([url for url, _ in site.key_pages[:_PAGES]] or [site.home]):
        text = f"{page.title} {page.description} {template.own_text(page)[:_PAGE_CHARS]}"
        written = Counter(
            word
            for word in words(text)
            if not word.isdecimal() and (len(word) > 3 or not word.isascii())
        )
        for term, count in (dictionary().translate(text) | dict(written)).items():
            weights[term] += log1p(count)
    best = heapq.nsmallest(_TERMS, weights, key=lambda term: (-weights[term], term))
    return {term: round(log1p(weights[term]), 3) for term in best}
