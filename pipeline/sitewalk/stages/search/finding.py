"""From a query to the best passages."""

import logging
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from sitewalk.content.text.targets import without_targets
from sitewalk.progress import Progress
from sitewalk.stages.search.indexing import current_index
from sitewalk.stages.search.questions import asking_terms
from sitewalk.stages.search.scoring import Word, fused, rarity, scores_by_words, varied
from sitewalk.stages.search.terms import terms_of
from sitewalk.store.batches import batched
from sitewalk.store.passages.protocol import ONE_IN, Entry, PassageIndex
from sitewalk.store.protocol import Store

if TYPE_CHECKING:
    from sitewalk.topics.embeddings import Encoder

logger = logging.getLogger(__name__)

_CANDIDATES = 300
_MOST_WORDS = 200
_MOST_TERMS = 200  # Lucene takes 1,024 clauses, and there are four fields.
_MOST_POSTINGS = 25_000
"""Candidates are found by the rarest words, up to so many hits. All the words then score them."""
_SURE_COUNT = 16
_FAINT = 0.15
_ASKING_SHARE = 0.15


class Found(NamedTuple):
    entry: Entry
    score: float


def find_passages(
    store: Store, query: str, home: str | None, top: int, encoder: "Encoder | None" = None
) -> list[Found]:
    with current_index(store, home) as (index, languages, pages):
        if not (languages and (size := index.size())):
            return []
        most = min(size, max(_CANDIDATES, 5 * top))
        words = _weighed(index, _stems(query, languages), size, languages)
        entries = index.matches(_rarest(words), home, most) if words else []
        scores = scores_by_words(words, entries, size / max(1, pages))
        if encoder and query.strip():
            _add_vectors(index, encoder, home)
            near = index.nearest(encoder.encode(query).tolist(), home, most)
            entries += index.entries([name for name in near if name not in scores])
            scores = fused(sorted(scores, key=lambda name: (-scores[name], name)), near)
    return [Found(*each) for each in varied(entries, scores)[:top]]


def _stems(query: str, languages: Collection[str]) -> list[tuple[str, ...]]:
    """Each word of the query once, as each language stems it."""
    each = zip(*(terms_of(query, language) for language in languages), strict=True)
    stems = list(dict.fromkeys(tuple(sorted(set(terms))) for terms in each))
    if len(stems) > _MOST_WORDS:
        logger.warning("Only the first %d different words of the query are used.", _MOST_WORDS)
    return stems[:_MOST_WORDS]


def _weighed(
    index: PassageIndex, stems: Sequence[tuple[str, ...]], size: int, languages: Collection[str]
) -> list[Word]:
    """In a large index, a common word is counted in a sample."""
    counts = {}
    if size > _MOST_POSTINGS:
        sampled = zip(stems, index.counts(stems, in_sample=True), strict=True)
        counts = {terms: count * ONE_IN for terms, count in sampled if count >= _SURE_COUNT}
    rest = [terms for terms in stems if terms not in counts]
    counts |= zip(rest, index.counts(rest, in_sample=False), strict=True)
    asking = frozenset().union(*map(asking_terms, languages))
    shares = {terms: 1 if asking.isdisjoint(terms) else _ASKING_SHARE for terms in stems}
    return [Word(t, counts[t], shares[t] * rarity(counts[t], size)) for t in stems]


def _rarest(words: Sequence[Word]) -> list[str]:
    words = sorted(words, key=lambda word: (not word.passages, -word.rarity))
    words = [w for w in words if w.rarity >= _FAINT * words[0].rarity or not w.passages]
    hits = accumulate(word.passages for word in words)
    chosen = [w for w, n in zip(words, hits, strict=True) if n <= _MOST_POSTINGS or not w.passages]
    return list(dict.fromkeys(t for word in (words[0], *chosen) for t in word.terms))[:_MOST_TERMS]


def _add_vectors(index: PassageIndex, encoder: "Encoder", home: str | None) -> None:
    index.use_encoder(encoder.source, len(encoder.probe))
    lacking = index.without_vectors(home)
    progress, done = Progress("Passages encoded", len(lacking)), 0
    for ids in batched(lacking, 100):
        index.save_vectors({e.id: encoder.encode(_read(e)).tolist() for e in index.entries(ids)})
        progress.update(done := done + len(ids))


def _read(entry: Entry) -> str:
    return "\n".join([" > ".join(entry.headings) or entry.title, without_targets(entry.text)])
