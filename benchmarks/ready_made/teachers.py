"""Draws the dictionary from pretrained models, all under the Apache License 2.0."""

from collections import Counter, defaultdict

import numpy as np

from sitewalk.topics.dictionary import SENSES, save_dictionary, shortest_part
from sitewalk.topics.vocabulary import spell
from sitewalk.topics.words import is_unspaced, runs

# Trained to pair translations, which leaves its table of word pieces aligned across languages.
TRANSLATOR = "sentence-transformers/LaBSE"
# The translator has no word of two Han characters, and this one has thousands.
HAN_TRANSLATOR = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L12-v2"
DIMENSIONS = 224
LEAST_SITES = 5


def build_dictionary(path, telling, function_words, texts):
    """`telling` words must be in it, `function_words` must not, and `texts` are English sites'."""
    from sentence_transformers import SentenceTransformer

    english = SentenceTransformer(ENGLISH)
    sites_with = Counter(word for text in texts for word in set(runs(text)))
    known = _english([*sorted(english.tokenizer.get_vocab()), *sorted(telling)])
    common = _english(sorted(word for word, count in sites_with.items() if count >= LEAST_SITES))
    written = {}
    for word in known + common:
        if word in telling or (len(word) > 2 and word not in function_words):
            written.setdefault(spell(word, "en"), word)

    foreign = {}
    for word, senses in [*_by_word_pieces(known), *_by_sentence_model(known)]:
        shares = Counter()
        for sense, share in senses:
            if (sense := spell(sense, "en")) in written:
                shares[sense] += share
        foreign[word] = tuple(shares.items())
    foreign |= dict.fromkeys(function_words, ())
    foreign = {
        word: senses
        for word, senses in foreign.items()
        if not (word.isascii() and spell(word, "en") in written)
    }

    vectors = _centred(english.encode(list(written.values()), batch_size=256))
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    having = Counter(w for text in texts for w in {spell(run, "en") for run in runs(text)})
    rarity = np.log(len(texts) / (8 + np.array([having[word] for word in written]))).clip(0) + 0.1
    save_dictionary(path, list(written), rarity / rarity.max(), vectors @ axes, foreign)


def _english(words):
    return [word for word in words if word.isascii() and word.isalpha() and len(word) > 1]


def _by_word_pieces(english):
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    with open(hf_hub_download(TRANSLATOR, "vocab.txt"), encoding="utf-8") as file:  # noqa: PTH123
        pieces = file.read().split("\n")
    with safe_open(hf_hub_download(TRANSLATOR, "model.safetensors"), "numpy") as file:
        table = _unit(file.get_tensor("embeddings.word_embeddings.weight"))
    whole, inner = defaultdict(list), defaultdict(list)
    for row, piece in enumerate(pieces):
        found = runs(piece)
        if len(found) == 1 and not found[0].isdecimal():
            word = found[0]
            is_inner = piece.startswith("##") or is_unspaced(word)
            if not is_inner or len(word) >= shortest_part(word):
                (inner if is_inner else whole)[word].append(row)
    rows = inner | whole
    # A word's commonest spelling comes first.
    vectors = _centred(np.array([table[own[0]] + table[own].sum(axis=0) for own in rows.values()]))
    place = {word: row for row, word in enumerate(rows)}
    targets = [word for word in dict.fromkeys(english) if word in whole]
    target_vectors = vectors[[place[word] for word in targets]]
    return _nearest(list(rows), vectors, targets, target_vectors, (0.15, 0.19, 0.3), spread=0.05)


def _by_sentence_model(english):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(HAN_TRANSLATOR)
    pieces = {piece.lstrip("▁") for piece in model.tokenizer.get_vocab()}
    words = sorted(w for w in pieces if len(w) > 1 and runs(w) == [w] and shortest_part(w) == 1)
    targets = sorted({word for word in english if len(word) > 2})
    vectors, target_vectors = (_centred(model.encode(w, batch_size=256)) for w in (words, targets))
    return _nearest(words, vectors, targets, target_vectors, (0.45, 0.55, 0.8), spread=0.06)


def _nearest(words, vectors, targets, target_vectors, cosines, spread):
    """`cosines` are those of chance, of the worst translation kept, and of a sure one."""
    chance, least, sure = cosines
    for start in range(0, len(words), 2_000):
        batch = slice(start, start + 2_000)
        for word, row in zip(words[batch], vectors[batch] @ target_vectors.T, strict=True):
            if (top := row.max()) >= least:
                close = np.flatnonzero(row > top - 3 * spread)
                best = close[np.argsort(-row[close])[:SENSES]]
                shares = np.exp((row[best] - top) / spread)
                shares *= min(1, (top - chance) / (sure - chance)) / shares.sum()
                yield word, zip((targets[i] for i in best), shares.tolist(), strict=True)


def _centred(vectors):
    vectors = _unit(vectors)
    return _unit(vectors - vectors.mean(axis=0))


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
