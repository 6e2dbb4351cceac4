from random import Random

import pytest

from sitewalk.content.shingles import ONE_IN, share_within, shingles_of

ALPHABETS = ["abcdefghijklmnopqrstuvwxyz  ", "абвгдежзиклмнопрст ", "山川田人日月火水木金土本語"]


def text(rng, alphabet, length=6_000):
    return "".join(rng.choices(alphabet, k=length))


@pytest.mark.parametrize("alphabet", ALPHABETS)
@pytest.mark.parametrize("seed", range(4))
def test_shingles_are_an_even_sample_that_a_passage_keeps_anywhere(alphabet, seed):
    rng = Random(seed)
    passage, other = text(rng, alphabet, 3_000), text(rng, alphabet, 3_000)
    shingles = shingles_of(passage)
    assert shingles.tolist() == sorted(set(shingles.tolist()))
    expected = len(passage.replace(" ", "").encode()) / ONE_IN
    assert len(shingles) == pytest.approx(expected, rel=0.3)
    assert share_within(shingles, shingles_of(other[: rng.randrange(99)] + passage + other)) == 1
    assert share_within(shingles, shingles_of(other)) == 0


def test_a_sentence_has_a_shingle_and_a_word_has_none():
    assert len(shingles_of("The ferry leaves from the north pier on weekdays.")) >= 1
    assert len(shingles_of("Ferry")) == 0
