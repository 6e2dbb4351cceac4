"""A few labels in the ready-made topics. The texts are model-written."""

from hashlib import sha256

import pytest

import sitewalk
from sitewalk import InputError
from sitewalk.topics.adapting import adapt_model
from sitewalk.topics.dictionary import DICTIONARY_FILE
from sitewalk.topics.model_file import load_model, save_model
from sitewalk.topics.readymade import ready_made_model, ready_made_topics
from sitewalk.topics.site import SiteText
from tests.support.commands import run
from tests.support.topics import offline, write_rows
from tests.support.webs import html
from tests.topics.test_ready_made import KNOWN

# To the ready-made model chess is a game. To this user it is a sport.
CHESS = [
    "Chess club: openings, endgames and our weekly blitz evening",
    "Chess federation: ratings, grandmasters and the national championship",
    "Junior chess: lessons on gambits, pawns and checkmate",
    "Town chess society: blitz, rapid and endgames for every rating",
]
KARATE = "Karate and judo classes at our dojo"
WEB = {f"http://s{n}.test/": html(text, text=text) for n, text in enumerate([*CHESS, KARATE])}
*LABELLED, NEW, DOJO = WEB


def site(text):
    return SiteText.of_text(text, title=text)


@pytest.fixture(scope="module")
def improved():
    return adapt_model([site(text) for text in CHESS[:3]], ["Sports"] * 3)


def test_labels_change_the_answer_for_like_sites_and_no_other(improved):
    new = site(CHESS[3])
    assert (ready_made_model().name("", new).label, improved.name("", new).label) == (
        "Games",
        "Sports",
    )
    others = [(label, text) for _, label, text in KNOWN if label != "Games"]
    assert [(improved.name("", site(text)).label, text) for _, text in others] == others


def test_saving_changes_no_answer(improved, tmp_path):
    save_model(improved, tmp_path / "m")
    saved = load_model(tmp_path / "m")
    for text in (CHESS[3], KARATE, KNOWN[2][2]):
        assert saved.probabilities(site(text)) == pytest.approx(improved.probabilities(site(text)))


def test_the_dictionary_that_model_files_rely_on_is_unchanged():
    """Ship a new one beside it, under a new reader, so that saved models keep their answers."""
    assert sha256(DICTIONARY_FILE.read_bytes()).hexdigest().startswith("b29b4f222034cd4e")


def test_train_with_no_file_learns_from_the_stored_labels(tmp_path):
    job, model = offline(tmp_path, WEB), tmp_path / "m"
    sitewalk.classify(LABELLED, **job)
    with pytest.raises(InputError, match="No stored site has a label"):
        sitewalk.train(model=model, db=job["db"])
    for url in LABELLED:
        sitewalk.label(url, "sports", db=job["db"])
    done = run("train", "--model", model, "--db", job["db"])
    assert done.stdout.startswith(f"Wrote {model}: the ready-made model, improved by 3 sites.")
    assert "too small" not in done.stderr
    new, dojo = sitewalk.classify([NEW, DOJO], model, **job)
    assert (new.label, new.source, dojo.subtopic) == ("Sports", "model:m", "Martial Arts")

    sitewalk.label(LABELLED[0], "Clubs", db=job["db"])
    assert sitewalk.train(model=model, **job).classes == ["Clubs", "Sports"]


@pytest.mark.parametrize(
    ("names", "how", "classes"),
    [
        (("Games", "Sports"), {}, ready_made_topics()),
        (("games", "sports"), {}, ["games", "sports"]),
        (("Games", "Sports"), {"method": "paper"}, ["Games", "Sports"]),
    ],
)
def test_a_file_improves_it_only_if_it_has_its_very_topics(tmp_path, names, how, classes):
    rows = [(LABELLED[0], names[0], ""), (DOJO, names[1], ""), (NEW, names[0], "test")]
    labels = write_rows(tmp_path / "labels.csv", [("url", "label", "split"), *rows])
    job = offline(tmp_path, WEB)
    assert sitewalk.train(labels, tmp_path / "m", **how, **job).classes == classes
    result = sitewalk.evaluate(labels, **how, **job)
    assert result == sitewalk.evaluate(labels, tmp_path / "m", **job) and result.micro_p == 1
