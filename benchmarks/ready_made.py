"""Rebuilds the ready-made topic model, from DMOZ's data and the model-written vocabularies.

    python -m benchmarks.ready_made DATA

DATA holds dmoz-topics/ (labels.csv and pages.warc.gz), of which only the training rows are read,
and dmoz-homepages/dmoz_categories.csv.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.cluster import AgglomerativeClustering
from sklearn.model_selection import GroupKFold, StratifiedKFold

from sitewalk.batch.labels import read_labels
from sitewalk.topics import readers, weighting
from sitewalk.topics.calibration import fit_sharpness
from sitewalk.topics.language import Language
from sitewalk.topics.model import Block, Model
from sitewalk.topics.model_file import save_model
from sitewalk.topics.readymade import MODEL_FILE
from sitewalk.topics.readymade.sources import read_vocabularies
from sitewalk.topics.site import SiteText
from sitewalk.topics.training import fit_svm
from sitewalk.web.archives import Archive
from sitewalk.web.urls import spellings

CREDIT = (
    "Trained on labels and category names from DMOZ, the Open Directory Project (CC BY 3.0), "
    "and on model-written vocabularies."
)
MOST_TERMS = {
    readers.EnglishWords(): 30_000,
    readers.HeadGrams(): 30_000,
    readers.LeadStems(): 15_000,
}
SLACK = 3.0
ENTRIES_AN_EXAMPLE = 16


def training_sites(folder):
    rows = [row for row in read_labels(folder / "labels.csv") if row.split == "train"]
    with Archive([folder / "pages.warc.gz"]) as archive:
        pages = [(archive.fetch(spellings(row.url)[0])[0].page, row.label) for row in rows]
    return [(SiteText.of([page]), label) for page, label in pages if page]


def category_examples(path):
    """Each second-level category as a site, whose text is the names of those below it."""
    below = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            topic, *names = row["path"].replace("_", " ").split("/")
            if names:
                below[topic, names[0]] += names[1:]
    return [
        (SiteText.of_text(" ".join(names), title=name), topic)
        for (topic, name), names in below.items()
    ]


def vocabulary_examples(vocabulary):
    """Neighbours in a vocabulary are akin, so a run of them reads like a site's keywords."""
    for topic, entries in vocabulary.telling.items():
        for start in range(0, len(entries), ENTRIES_AN_EXAMPLE // 2):
            text = " ".join(entries[start : start + ENTRIES_AN_EXAMPLE])
            yield SiteText.of_text("", title=text), topic


def vocabulary_block(vocabulary, topics, factor=1.0):
    weights = np.array([[own.get(t, 0) for t in topics] for own in vocabulary.entries.values()])
    weights /= np.sqrt(np.count_nonzero(weights, axis=1, keepdims=True))
    terms, language = list(vocabulary.entries), vocabulary.language
    reader = readers.Entries(language)
    return Block(reader, terms, np.ones(len(terms)), factor * weights, language, SLACK)


class Expert:
    """An SVM over one reader's terms. The first `real` examples are real sites."""

    def __init__(self, reader, sites, classes, real):
        self.reader, self.classes, self.real = reader, classes, real
        self.terms, self.counts = weighting.count_matrix(map(reader.count_site, sites))

    def fit(self, real_rows):
        rows = np.r_[real_rows, self.real : len(self.classes)]
        frequency = weighting.site_frequency(self.counts[real_rows])
        rarity = np.log((1 + len(real_rows)) / (1 + frequency)) + 1
        focus = weighting.class_focus(self.counts[rows], self.classes[rows]) ** 0.35
        # A word of one real site alone is left out: the model keeps no trace of any one page.
        merit = frequency + 2 * weighting.site_frequency(self.counts[self.real :])
        scales = weighting.keep_best(rarity * focus * (merit > 1), merit, MOST_TERMS[self.reader])
        vectors = weighting.unit_vectors(self.counts, scales)
        weights, _ = fit_svm(vectors[rows], self.classes[rows], cost=1.0)
        return scales, vectors, weights

    def held_out_scores(self, folds):
        scores = np.zeros((self.real, self.classes.max() + 1))
        for training, held_out in folds:
            _, vectors, weights = self.fit(training)
            scores[held_out] = vectors[held_out] @ weights
        return scores

    def block(self, factor):
        scales, _, weights = self.fit(np.arange(self.real))
        kept = np.flatnonzero(scales)
        # Two decimals lose nothing that matters, and compress to half the size.
        rounded = np.round(factor * weights[kept], 2) + 0.0
        return Block(self.reader, [self.terms[i] for i in kept], scales[kept], rounded, "en")


def kinds_of_site(counts, classes):
    """Groups of about ten like sites. Holding whole groups out imitates sites of a new kind."""
    shared = weighting.idf(counts) * (weighting.site_frequency(counts) > 1)
    vectors = weighting.unit_vectors(counts, shared)
    groups = np.zeros(len(classes), int)
    for label in np.unique(classes):
        rows = np.flatnonzero(classes == label)
        distances = 1 - (vectors[rows] @ vectors[rows].T).toarray()
        clusters = AgglomerativeClustering(
            max(6, len(rows) // 10), metric="precomputed", linkage="complete"
        )
        groups[rows] = label * len(classes) + clusters.fit_predict(distances)
    return groups


def best_mixture(scores, classes):
    """The factor on each expert's scores that predicts best, with every topic counting equally."""
    importance = 1 / np.bincount(classes)[classes]

    def loss(factors):
        logs = log_softmax(np.tensordot(factors, scores, 1), axis=1)
        return -importance @ logs[np.arange(len(classes)), classes]

    return minimize(loss, np.ones(len(scores)), bounds=[(0.1, None)] * len(scores)).x


def build(data):
    vocabularies = read_vocabularies()
    english = next(v for v in vocabularies if v.language == "en")
    examples = training_sites(data / "dmoz-topics")
    real = len(examples)
    examples += category_examples(data / "dmoz-homepages" / "dmoz_categories.csv")
    examples += vocabulary_examples(english)
    sites, labels = zip(*examples, strict=True)
    topics, classes = np.unique(labels, return_inverse=True)
    topics, truths = topics.tolist(), classes[:real]

    experts = [Expert(reader, sites, classes, real) for reader in MOST_TERMS]
    lexicon = vocabulary_block(english, topics)
    vectors = (lexicon.vector(lexicon.reader.count_site(s, lexicon.index)) for s in sites[:real])
    by_vocabulary = np.array([values @ lexicon.weights[rows] for rows, values in vectors])
    groups = kinds_of_site(experts[0].counts[:real], truths)
    familiar, strange = (
        np.array([by_vocabulary, *(expert.held_out_scores(folds) for expert in experts)])
        for folds in (
            list(StratifiedKFold(5, shuffle=True, random_state=0).split(truths, truths)),
            list(GroupKFold(5).split(truths, truths, groups)),
        )
    )
    factors = best_mixture(np.concatenate([familiar, strange], axis=1), np.tile(truths, 2))
    factors *= fit_sharpness(np.tensordot(factors, familiar, 1), truths)
    for name, scores in (("sites", familiar), ("kinds of site", strange)):
        accuracy = np.mean(np.tensordot(factors, scores, 1).argmax(axis=1) == truths)
        print(f"Accuracy on held-out {name}: {accuracy:.3f}")

    # Other languages have a vocabulary alone, so they take the confidence of English's alone.
    alone = fit_sharpness(by_vocabulary, truths)
    blocks = [expert.block(factor) for expert, factor in zip(experts, factors[1:], strict=True)]
    blocks += [
        vocabulary_block(vocabulary, topics, factors[0] if vocabulary is english else alone)
        for vocabulary in vocabularies
        if vocabulary.entries
    ]
    return Model(
        method="best",
        classes=topics,
        bias=np.zeros(len(topics)),
        blocks=blocks,
        languages=[
            Language(v.language, v.script, v.letters, frozenset(v.common)) for v in vocabularies
        ],
        credit=CREDIT,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, default=MODEL_FILE)
    arguments = parser.parse_args()
    save_model(build(arguments.data), arguments.out)
    print(f"Wrote {arguments.out}: {arguments.out.stat().st_size / 1e6:.2f} MB")
