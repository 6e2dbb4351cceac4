import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

from sitewalk import InputError, SiteClassifier
from sitewalk.topics.site import PageText, SiteText
from tests.support.topics import site_texts


@pytest.mark.parametrize("language", ["en", "zh", "ja", "th"])
@pytest.mark.parametrize("method", ["best", "paper", "superpage"])
def test_it_learns_with_or_without_spaces(language, method):
    classifier = SiteClassifier(method).fit(*site_texts(6, language))
    assert classifier.score(*site_texts(10, language, seed=1)) >= 0.95


def test_it_works_in_cross_validation_and_grid_search():
    sites, labels = site_texts(6)
    assert cross_val_score(SiteClassifier(), sites, labels, cv=3).min() > 0.8
    search = GridSearchCV(SiteClassifier("paper"), {"terms": [1, 100]}, cv=2, scoring="f1_macro")
    assert search.fit(sites, labels).best_params_ == {"terms": 100}


def test_labels_keep_their_type_and_columns_their_order():
    sites, labels = site_texts(4)
    numbers = np.array([{"baking": 10, "football": 9, "stars": -1}[label] for label in labels])
    classifier = pickle.loads(pickle.dumps(clone(SiteClassifier(C=3)).fit(sites, numbers)))
    assert classifier.classes_.tolist() == [-1, 9, 10]
    assert classifier.predict(sites).tolist() == numbers.tolist()
    assert classifier.predict_proba(sites).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("method", ["best", "paper"])
def test_one_site_a_class_is_enough_but_gives_no_certainty(method):
    classifier = SiteClassifier(method).fit(["rye bread", "late goal"], ["x", "y"])
    assert classifier.predict(["a goal"]).tolist() == ["y"]
    assert classifier.predict_proba(["a goal"]).max() < 0.95


def test_labels_that_mean_nothing_get_no_confidence():
    sites, labels = site_texts(20)
    np.random.default_rng(0).shuffle(labels)
    classifier = SiteClassifier().fit(sites, labels)
    assert classifier.predict_proba(site_texts(10, seed=1)[0]).max(axis=1).mean() < 0.7


def test_inner_pages_decide_when_entry_pages_are_alike():
    def behind_a_door(sites):
        return [SiteText((PageText(url="door", text="enter"), *site.pages)) for site in sites]

    sites, labels = site_texts(5)
    model = SiteClassifier().fit(behind_a_door(sites), labels).model_
    inner = PageText(url="inner", text="a comet through the telescope")
    topic = model.name("door", *behind_a_door([SiteText((inner,))]))
    assert (topic.label, topic.pages[0]) == ("stars", "inner")
    assert set(topic.words[:2]) == {"comet", "telescope"}


def test_a_site_with_no_known_word_is_unsure_at_any_threshold():
    model = SiteClassifier().fit(*site_texts(4)).model_
    assert model.name("", SiteText.of_text("望远镜"), threshold=0).status == "unsure"


def test_misuse_is_refused():
    with pytest.raises(NotFittedError):
        SiteClassifier().predict(["text"])
    with pytest.raises(InputError, match="two classes"):
        SiteClassifier().fit(["aa", "bb"], ["x", "x"])
    with pytest.raises(InputError, match="--method"):
        SiteClassifier("bset").fit(["aa", "bb"], ["x", "y"])
    with pytest.raises(TypeError, match="texts"):
        SiteClassifier().fit([[1.0], [2.0]], ["x", "y"])


def test_many_classes_are_fitted_in_the_span_of_the_sites_to_the_same_model(monkeypatch):
    sites, labels = site_texts(6)
    usual = SiteClassifier().fit(sites, labels).predict_proba(sites)
    monkeypatch.setattr("sitewalk.topics.training._MANY_CLASSES", 2)
    spanned = SiteClassifier().fit(sites, labels).predict_proba(sites)
    assert spanned == pytest.approx(usual, abs=0.005)
