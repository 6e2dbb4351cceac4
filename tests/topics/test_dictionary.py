import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.site import PageText, SiteText
from sitewalk.topics.words import runs
from sitewalk.web.html import parse_page


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Hotels", {"hotel"}),
        ("ξενοδοχείο", {"hotel"}),
        ("диваны", {"sofa"}),
        ("Fußballmannschaftsbus", {"football"}),
        ("축구를", {"football"}),
        ("学校和医院", {"school", "hospital"}),
    ],
)
def test_words_are_found_inflected_joined_and_unspaced(text, english):
    assert english <= {word for word, times in dictionary().translate(text).items() if times > 0.2}


def test_a_short_word_counts_as_english_only_in_english():
    assert dictionary().translate("the history of the great war")["war"] == 1
    assert dictionary().translate("Gestern war schönes Wetter draußen")["war"] < 0.5


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text() | st.text("abelnorst яко学校ー한 "))
def test_a_text_says_only_known_words_and_no_more_than_it_has_letters(text):
    counts = dictionary().translate(text)
    assert all(word in dictionary().index and times > 0 for word, times in counts.items())
    assert sum(counts.values()) <= 1.01 * sum(map(len, runs(text)))


def test_text_that_pages_share_is_read_once():
    markup = "<meta name=description content=Ours><p>We use cookies</p><p>{}</p>"
    owns = ("Hello", "Rye bread", "Spelt", "Oats")
    pages = [
        parse_page(f"http://a.test/{n}", markup.format(own).encode()) for n, own in enumerate(owns)
    ]
    first, second, *_ = SiteText.of_own_text(pages).pages
    assert first == PageText.of(pages[0])
    assert (second.text, second.description) == ("Rye bread", "")
