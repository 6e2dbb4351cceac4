import random
import re

import pytest

from sitewalk.content.text.passages import passages

HEAD = "| a | b |\n| --- | --- |\n"


def test_passages_are_cut_at_headings_and_carry_their_path():
    text = "Lead\n\n# *Top*\n\n## A\n\nOne\n\n```\n# no heading\n```\n\n### B\n\nTwo\n\n## Bare"
    assert list(passages(text, 100)) == [
        ((), "Lead"),
        (("Top", "A"), "## A\n\nOne\n\n```\n# no heading\n```"),
        (("Top", "A", "B"), "### B\n\nTwo"),
        (("Top", "Bare"), "## Bare"),
    ]


def test_a_long_table_repeats_its_headings():
    rows = [f"| {n} | row |" for n in range(6)]
    found = [text for _, text in passages(HEAD + "\n".join(rows), 60)]
    assert found == [HEAD + "\n".join(rows[:3]), HEAD + "\n".join(rows[3:])]


def test_a_long_paragraph_is_cut_after_a_sentence():
    found = [text for _, text in passages("One two three. Four five six. Seven eight.", 35)]
    assert found == ["One two three. Four five six.", "Seven eight."]


@pytest.mark.parametrize("seed", range(40))
def test_nothing_is_lost_or_too_long_and_code_and_rows_are_whole(seed):
    rng = random.Random(seed)
    numbers = iter(range(10**6))

    def words(most):
        return " ".join(f"w{next(numbers)}" for _ in range(rng.randint(1, most)))

    whole, blocks = [], []
    for _ in range(30):
        code = f"```\n{words(20)}\n\n{words(9)}\n```"
        rows = [f"| {words(12)} | x |" for _ in range(4)]
        block, parts = rng.choice(
            [
                (f"{'#' * rng.randint(1, 3)} {words(4)}", []),
                (words(80), []),
                (code, [code]),
                (f"- {words(30)}\n\n  " + code.replace("\n", "\n  ") + f"\n- {words(9)}", [code]),
                (HEAD + "\n".join(rows), [HEAD, *rows]),
            ]
        )
        blocks.append(block)
        whole += [" ".join(part.split()) for part in parts]
    size = rng.choice([20, 60, 150, 400])
    found = list(passages("\n\n".join(blocks), size))

    lines = [" ".join(text.split()) for _, text in found]
    assert all(any(part in line for line in lines) for part in whole)
    for (_, text), line in zip(found, lines, strict=True):
        assert len(text) <= size or line.removeprefix(" ".join(HEAD.split()) + " ") in whole
    said = " ".join(" ".join((*headings, text)) for headings, text in found)
    assert set(re.findall(r"w\d+", said)) == set(re.findall(r"w\d+", " ".join(blocks)))
