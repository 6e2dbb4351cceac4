"""Rebuilds the ready-made topic model and its dictionary.

    python -m benchmarks.ready_made DATA [--keep-dictionary]

DATA holds dmoz-topics/ and dmoz-homepages/ (labels.csv and pages.warc.gz), of which only the
training rows are read, and dmoz-homepages/dmoz_categories.csv. The dictionary needs
`pip install sentence-transformers`, fetches 2.5 GB of models and needs 6 GB of memory.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.ready_made import examples
from benchmarks.ready_made.teachers import build_dictionary
from sitewalk.topics import readers, weighting
from sitewalk.topics.dictionary import DICTIONARY_FILE, dictionary
from sitewalk.topics.language import Language
from sitewalk.topics.model import UNLISTED, Block, Model
from sitewalk.topics.model_file import save_model
from sitewalk.topics.readymade import MODEL_FILE
from sitewalk.topics.readymade.sources import read_vocabularies
from sitewalk.topics.training import fit_svm

CREDIT = (
    "Trained on labels and category names from DMOZ, the Open Directory Project (CC BY 3.0), "
    "and on model-written vocabularies. Its dictionary is drawn from Google's LaBSE and two "
    "sentence-transformers models (Apache 2.0)."
)
HOMEPAGE_WEIGHT = 0.3
"""dmoz-homepages has only four of the topics."""
SLACK = 3.0
# What each block counts for, which also sets the confidence. They were chosen on training rows.
FACTORS = {"svm": 2.0, "head": 0.9, "stems": 1.2, "translated": 0.7}
FACTORS |= {"english": 0.45, "vocabulary": 3.0, "unlisted": 1.1}
FACTORS |= {"inner svm": 2.2, "inner translated": 1.2, "declared": 2.5}
# A firm of any trade speaks of its company and its clients, and the trade is the better answer.
BUSINESS_SHARE, BUSINESS_BIAS = 0.6, -0.3


def svm_block(reader, sites, classes, importance, real, language=None, most_terms=30_000):
    """The first `real` examples are real sites."""
    terms, counts = weighting.count_matrix(map(reader.count_site, sites))
    counts.data[counts.data < 0.2] = 0
    counts.eliminate_zeros()
    frequency = weighting.site_frequency(counts[:real])
    rarity = np.log((1 + real) / (4 + frequency)).clip(0) + 0.5
    # A word of one real site alone is left out: the model keeps no trace of any one page.
    merit = frequency + 2 * weighting.site_frequency(counts[real:])
    scales = rarity * weighting.class_focus(counts, classes) ** 0.35 * (merit > 1)
    scales = weighting.keep_best(scales, merit, most_terms)
    weights, _ = fit_svm(weighting.unit_vectors(counts, scales, SLACK), classes, 1.0, importance)
    kept = np.flatnonzero(scales)
    return Block(reader, [terms[i] for i in kept], scales[kept], weights[kept], language, SLACK)


def vocabulary_block(reader, entries, topics, language=None):
    weights = np.array([[own.get(topic, 0) for topic in topics] for own in entries.values()])
    weights /= np.sqrt(np.count_nonzero(weights, axis=1, keepdims=True))
    return Block(reader, list(entries), np.ones(len(entries)), weights, language, SLACK)


def blocks_of(sites, homepages, categories, vocabularies):
    """Each block, with the name of its factor."""
    english = vocabularies["en"]
    made_up = [*categories, *examples.vocabulary_examples(english), *examples.subtopic_examples()]
    texts, labels = zip(*sites, *homepages, *made_up, strict=True)
    topics, classes = np.unique(labels, return_inverse=True)
    importance = np.repeat([1, HOMEPAGE_WEIGHT, 1], [len(sites), len(homepages), len(made_up)])
    problem = texts, classes, importance, len(sites) + len(homepages)
    translating = svm_block(readers.Translation(), *problem)
    yield "svm", translating
    yield "inner svm", replace(translating, reader=readers.InnerTranslation())
    yield "head", svm_block(readers.HeadGrams(), *problem, "en")
    yield "stems", svm_block(readers.LeadStems(), *problem, "en", 15_000)
    words = {word: own for word, own in english.entries.items() if word in dictionary().index}
    block = vocabulary_block(readers.Translation(), words, topics)
    block.weights[:, topics == "Business"] *= BUSINESS_SHARE
    yield "translated", block
    yield "inner translated", replace(block, reader=readers.InnerTranslation())
    yield "declared", replace(block, reader=readers.Declaration(), slack=1.0)
    yield "english", replace(block, language="en")
    yield "unlisted", replace(block, language=UNLISTED)
    for code, vocabulary in vocabularies.items():
        if vocabulary.entries and code != "en":
            yield (
                "vocabulary",
                vocabulary_block(readers.Entries(code), vocabulary.entries, topics, code),
            )


def build_model(sites, homepages, categories, vocabularies):
    topics = sorted({topic for _, topic in sites})
    blocks = [
        # Two decimals lose nothing that matters, and compress to half the size.
        replace(block, weights=np.round(FACTORS[name] * block.weights, 2) + 0.0)
        for name, block in blocks_of(sites, homepages, categories, vocabularies)
    ]
    return Model(
        method="best",
        classes=topics,
        bias=BUSINESS_BIAS * np.equal(topics, "Business"),
        blocks=blocks,
        languages=[
            Language(v.language, v.script, v.letters, frozenset(v.common))
            for v in vocabularies.values()
        ],
        credit=CREDIT,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep-dictionary", action="store_true", help="train only the model")
    arguments = parser.parse_args()
    vocabularies = {vocabulary.language: vocabulary for vocabulary in read_vocabularies()}
    sites = examples.training_sites(arguments.data / "dmoz-topics")
    homepages = examples.training_sites(arguments.data / "dmoz-homepages")
    if not arguments.keep_dictionary:
        telling = examples.telling_words() - set(vocabularies["en"].common)
        common = {word for vocabulary in vocabularies.values() for word in vocabulary.common}
        texts = [f"{site.pages[0].head} {site.pages[0].text}" for site, _ in sites + homepages]
        build_dictionary(DICTIONARY_FILE, telling, common - telling, texts)
    categories = examples.category_examples(arguments.data / "dmoz-homepages/dmoz_categories.csv")
    save_model(build_model(sites, homepages, categories, vocabularies), MODEL_FILE)
    for path in (DICTIONARY_FILE, MODEL_FILE):
        print(f"{path}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
