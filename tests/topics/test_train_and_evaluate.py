from collections import Counter
from importlib.util import find_spec

import pytest
from sklearn.model_selection import GroupKFold, cross_val_score

import sitewalk
from sitewalk import InputError, LabelledSite, SitewalkError
from sitewalk.batch.scoring import deal_hosts
from tests.support.commands import run, run_json
from tests.support.needs import unavailable
from tests.support.topics import TOPICS, offline, topic_web, write_rows

WEB, ROWS = topic_web()
HEADER = ("url", "label", "split")


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    return offline(tmp_path_factory.mktemp("topics"), WEB)


@pytest.fixture
def labels(tmp_path):
    return lambda rows=ROWS: write_rows(tmp_path / "labels.csv", [HEADER[: len(rows[0])], *rows])


@pytest.mark.parametrize("method", ["best", "paper", "plain-pagerank", "superpage"])
def test_a_saved_model_scores_as_its_method_does(job, labels, tmp_path, method):
    path = labels([*ROWS, ("http://absent.test/", "stars", "train")])
    trained = sitewalk.train(path, tmp_path / "m", method=method, **job)
    assert (trained.sites, trained.classes, trained.skipped) == (12, list(TOPICS), 1)
    result = sitewalk.evaluate(path, tmp_path / "m", **job)
    assert (result.sites, result.macro_f1) == (6, 1)
    assert result == sitewalk.evaluate(path, method=method, **job)
    assert sitewalk.classify(ROWS[-1][0], tmp_path / "m", **job)[0].label == "stars"


def test_test_rows_are_never_learnt_and_unread_ones_count_as_wrong(job, labels, caplog):
    rows = [(url, "secret" if split == "test" else label, split) for url, label, split in ROWS]
    result = sitewalk.evaluate(labels([*rows, ("absent.test", "stars", "test")]), **job)
    assert (result.sites, result.unanswered, result.micro_p) == (7, 1, 0)
    assert "lacks these classes" in caplog.text and "too small" in caplog.text


def test_with_no_split_it_cross_validates(job, labels):
    result = sitewalk.evaluate(labels([row[:2] for row in ROWS]), **job)
    assert (result.folds, result.sites, result.macro_f1) == (5, 18, 1)


def test_folds_keep_hosts_whole_and_spread_classes():
    sites = [
        LabelledSite(url="", label="xy"[n % 10 // 5], split="train", host=f"h{n % 10}", text=None)
        for n in range(30)
    ]
    folds = deal_hosts(sites, seed=0)
    assert sorted(host for fold in folds for host in fold) == [f"h{n}" for n in range(10)]
    for fold in folds:
        assert Counter(site.label for site in sites if site.host in fold) == {"x": 3, "y": 3}


def test_a_class_on_one_host_is_never_tested_on_what_it_learnt(job, labels, caplog):
    stars = [(ROWS[2][0] + path, "stars") for path in ("", "a", "b")]
    result = sitewalk.evaluate(labels([r[:2] for r in ROWS if r[1] != "stars"] + stars), **job)
    assert (result.per_class["stars"].recall, result.per_class["baking"].recall) == (0, 1)
    assert "score 0: stars" in caplog.text


def test_one_host_cannot_be_cross_validated(job, labels):
    with pytest.raises(InputError, match="split column"):
        sitewalk.evaluate(labels([(ROWS[0][0], "x"), (ROWS[0][0] + "a", "y")]), **job)


def test_labelled_sites_feed_scikit_learn(job, labels):
    sites = sitewalk.labelled_sites(labels(), **job)
    X, y, hosts = zip(*((site.text, site.label, site.host) for site in sites), strict=True)
    scores = cross_val_score(sitewalk.SiteClassifier(), X, y, groups=hosts, cv=GroupKFold(3))
    assert scores.min() == 1


def test_what_cannot_be_learnt_is_refused(job, labels, tmp_path):
    with pytest.raises(InputError, match="only one class"):
        sitewalk.train(labels(ROWS[::3]), tmp_path / "m", **job)
    with pytest.raises(SitewalkError, match="0 of 2 sites could be read"):
        sitewalk.train(labels([("x.test", "a"), ("y.test", "b")]), tmp_path / "m", **job)
    with pytest.raises(InputError, match="an input"):
        sitewalk.train(labels(), labels(), **job)
    with pytest.raises(InputError, match="the tags are title"):
        sitewalk.train(labels(), tmp_path / "m", method="paper", tag_weights={"h9": 2}, **job)
    assert not (tmp_path / "m").exists()


def test_the_commands(job, labels, tmp_path):
    common = (labels(), "--model", tmp_path / "m", "--from", job["archives"], "--db", job["db"])
    trained = run_json("train", *common, "--method", "paper", "--tag-weight", "h1=5")
    assert (trained["sites"], trained["classes"], trained["skipped"]) == (12, list(TOPICS), 0)
    result = run_json("evaluate", *common)
    assert [result[key] for key in ("macro_p", "macro_r", "macro_f1", "micro_p")] == [1] * 4
    assert result["per_class"]["stars"] == {"precision": 1, "recall": 1, "f1": 1, "sites": 2}
    assert "Macro F1           1.000" in run("evaluate", *common).stdout


def test_the_confusion_matrix_shows_labels_as_text(job, labels, tmp_path):
    if not find_spec("matplotlib"):
        unavailable("the plots extra is not installed")
    rows = [(url, label.replace("stars", r"$\a$ <星>"), split) for url, label, split in ROWS]
    sitewalk.evaluate(labels(rows), plot=tmp_path / "c.svg", **job)
    assert r"$\a$ &lt;星&gt;" in (tmp_path / "c.svg").read_text(encoding="utf-8")
