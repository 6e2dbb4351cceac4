"""What the ready-made model learns from. Each example is a site's text and its topic."""

import csv
from collections import defaultdict

from sitewalk.batch.labels import read_labels
from sitewalk.topics.readymade import read_taxonomy
from sitewalk.topics.readymade.sources import FOLDER
from sitewalk.topics.site import SiteText
from sitewalk.topics.words import runs
from sitewalk.web.archives import Archive
from sitewalk.web.urls import spellings

ENTRIES_AN_EXAMPLE = 16


def training_sites(folder):
    rows = [row for row in read_labels(folder / "labels.csv") if row.split == "train"]
    with Archive([folder / "pages.warc.gz"]) as archive:
        pages = [(archive.fetch(spellings(row.url)[0])[0].page, row.label) for row in rows]
    return [(SiteText.of([page]), label.partition("/")[0]) for page, label in pages if page]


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


def subtopic_examples():
    for topic, subtopics in read_taxonomy("subtopics").items():
        for name, words in subtopics.items():
            yield SiteText.of_text("", title=f"{name} {words}"), topic


def telling_words():
    """Those of the English vocabulary and of the taxonomies."""
    files = [FOLDER / "en.ini", FOLDER.parent / "iab.ini", FOLDER.parent / "subtopics.ini"]
    lines = [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    return set(runs(" ".join(line for line in lines if not line.startswith("#"))))
