import doctest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitewalk.topics import estimator
from sitewalk.topics import words as words_module
from sitewalk.topics.readers import TAG_WEIGHTS, TopicVector
from sitewalk.topics.site import PageText, SiteText
from sitewalk.topics.vocabulary import find_entries
from sitewalk.topics.words import url_text, words
from sitewalk.web.html import parse_page


@pytest.mark.parametrize("module", [words_module, estimator])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ＷＩＤＥ co\u00adoperate", ["wide", "cooperate"]),
        ("cafe\u0301 CAFÉ", ["café", "café"]),
        ("हिन्दी समाचार", ["हिन्दी", "समाचार"]),
        ("İstanbul", ["istanbul"]),
        ("iPhone手机", ["iphone", "手机", "手", "机"]),
        ("ケーキ", ["ケー", "ーキ"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_a_url_is_read_as_its_owner_wrote_it():
    assert words(url_text("http://www.xn--80adxhks.test/caf%C3%A9?id=x")) == [
        "москва",
        "test",
        "café",
    ]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(), st.text())
def test_texts_joined_by_a_space_keep_their_words(first, second):
    assert words(f"{first} {second}") == words(first) + words(second)


def test_the_topic_vector_counts_a_word_by_its_tag_and_anchors_apart():
    markup = b"""<title>tea</title><meta name=keywords content=tea>
        <meta name=description content=pot>
        <h1>cup</h1><h2>pot</h2><b>leaf</b> leaf <a href=/x>cup</a>"""
    site = SiteText((PageText.of(parse_page("http://a.test/", markup)),))
    assert TopicVector(TAG_WEIGHTS).count_site(site) == {
        "tea": 10 + 8,
        "pot": 6 + 3,
        "cup": 4 + 1,
        "leaf": 1.5 + 1,
        "anchor:cup": 1,
    }


@pytest.mark.parametrize(
    ("language", "text", "entries", "expected"),
    [
        (
            "en",
            "Real estates, real movies",
            {"real estate", "estate", "movy"},
            ["real estate", "movy"],
        ),
        (
            "ru",
            "Зубные врачи детского сада",
            {"зуб*", "врач", "детск сад*"},
            ["зуб*", "детск сад*"],
        ),
        ("de", "Spielplan", {"spiel*", "spielplan*"}, ["spielplan*"]),
        ("zh", "欢迎来到购物车页面", {"购物", "购物车"}, ["购物车"]),
        ("ar", "والمستشفيات", {"مستشف*"}, ["مستشف*"]),
    ],
)
def test_vocabulary_entries_are_found_in_inflected_text(language, text, entries, expected):
    assert [entry for entry, _ in find_entries(text, entries, language)] == expected
