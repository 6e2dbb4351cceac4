import random
import re

import pytest

from sitewalk.content.text.main import extract
from sitewalk.content.text.passages import passages
from sitewalk.content.text.selectors import Selectors
from tests.support.texts import URL

HEAD = "| a | b |\n| --- | --- |\n"


def cut(markup, size=2_000):
    return list(passages(extract(markup, URL, None, Selectors(keep=("body",))).document, size))


def texts(markup, size):
    return [passage.text for passage in cut(markup, size)]


def test_passages_are_cut_at_headings_and_carry_their_path_and_anchor():
    markup = """Lead<h1><i>Top</i></h1><section id=a><h2>A<a href=#a>¶</a></h2>One<pre># no</pre>
        <a name=b></a><h3>B</h3>Two</section><h2><span id=c></span>C</h2>Three<h2>D</h2>Four"""
    assert [passage[:3] for passage in cut(markup)] == [
        ((), "Lead", ""),
        (("Top", "A"), "## A\n\nOne\n\n```\n# no\n```", "a"),
        (("Top", "A", "B"), "### B\n\nTwo", "b"),
        (("Top", "C"), "## C\n\nThree", "c"),
        (("Top", "D"), "## D\n\nFour", ""),
    ]


def test_no_passage_is_only_a_heading():
    assert texts("<h2>Bare</h2><h2>A</h2>One<h2>Last</h2>", 99) == [
        "## Bare\n\n## A\n\nOne\n\nLast"
    ]


@pytest.mark.parametrize("box", ["div class=note", "div class=hinweis", "aside", "blockquote"])
def test_a_heading_in_a_box_ends_with_the_box(box):
    markup = f"<h2 id=o>Oars</h2><p>One<{box}><h3>Note</h3><p>Mind.</{box.split()[0]}><p>Two"
    assert [(p.headings, p.text[-3:]) for p in cut(markup)] == [
        (("Oars",), "One"),
        (("Oars", "Note"), "nd."),
        (("Oars",), "Two"),
    ]
    assert cut(markup)[-1].anchor == "o"


@pytest.mark.parametrize(
    "markup",
    [
        "<h1>T</h1><p>a<div><div><h2>B</h2></div></div><p>Text",
        "<h1>T</h1><p>a<section><div><h2>B</h2><p>Subtitle</div><p>Text</section>",
        "<h1>T</h1><p>a<div class=row><h2>B</h2><p>b</div><div class=row><p>Text</div>",
    ],
)
def test_a_wrapper_around_a_heading_is_no_box(markup):
    assert cut(markup)[-1].headings == ("T", "B")


def test_a_box_ends_though_its_heading_is_as_high_as_the_sections():
    box = "<div class=x><h3>Hinweis</h3><p>Mind.</div>"
    markup = f"<h1>T</h1><h3>Oars</h3><p>One{box}{box}<p>Two"
    assert cut(markup)[-1].headings == ("T", "Oars")


def test_an_index_is_no_list_of_definitions():
    entries = "".join(
        f"<dt id=e{n}>Word {n}<dd><dl><dt><a href=/{n}>Page {n}</a></dl>" for n in range(9)
    )
    assert len(cut(f"<dl>{entries}</dl>")) == 1


def test_a_definition_starts_a_passage_under_its_term():
    entries = "".join(f"<dt>f{n}()<dd><p>{'It works. ' * 9}" for n in range(9))
    found = cut(f"<h1>All</h1><dl>{entries}<dt id=g>g()<dt>h()<dd>Too.</dl><p>After", 500)
    assert [p.headings[1:] for p in found] == [*((f"f{n}()",) for n in range(9)), ("g(), h()",), ()]
    assert all(p.text.startswith(p.headings[1][:3]) for p in found[:-1])
    assert found[-2].anchor == "g"


def test_a_short_list_of_facts_stays_in_its_passage():
    assert len(cut("<h1>Punt</h1><p>Flat.<dl><dt>Length<dd>7 m<dt>Seats<dd>5</dl><p>Slow.")) == 1


def test_a_long_table_repeats_its_headings():
    rows = "".join(f"<tr><td>{n}<td>row" for n in range(6))
    found = texts(f"<table><tr><th>a<th>b{rows}</table>", 60)
    assert all(text.startswith(HEAD) for text in found)
    assert "\n".join(found).replace(HEAD, "") == "\n".join(f"| {n} | row |" for n in range(6))


@pytest.mark.parametrize("end", [". ", "। ", "。", "؟ ", "։ ", "። "])
def test_a_long_paragraph_is_cut_after_a_sentence(end):
    one, two, three = (words + end for words in ("One two three", "Four five six", "Seven eight"))
    assert texts(one + two + three, 38) == [(one + two).strip(), three.strip()]


@pytest.mark.parametrize("seed", range(40))
def test_nothing_is_lost_or_too_long_and_code_and_rows_are_whole(seed):
    rng = random.Random(seed)
    numbers = iter(range(10**6))

    def words(most):
        return " ".join(f"w{next(numbers)}" for _ in range(rng.randint(1, most)))

    whole, blocks = [], []
    for _ in range(30):
        code = f"{words(20)}\n\n{words(9)}"
        rows = [words(12) for _ in range(4)]
        level = rng.randint(1, 3)
        block, parts = rng.choice(
            [
                (f"<h{level}>{words(4)}</h{level}>", []),
                (f"<p>{words(80)}</p>", []),
                (f"<dl><dt id={words(1)}>{words(9)}<dd>{words(40)}</dl>", []),
                (f"<pre>{code}</pre>", [code]),
                (f"<ul><li>{words(30)}<pre>{code}</pre><li>{words(9)}</ul>", [code]),
                ("<table><tr><th>a<th>b<tr><td>" + "<td>x<tr><td>".join(rows) + "</table>", rows),
            ]
        )
        blocks.append(block)
        whole += [" ".join(part.split()) for part in parts]
    size = rng.choice([20, 60, 150, 400])
    found = cut("".join(blocks), size)

    lines = [" ".join(passage.text.split()) for passage in found]
    assert all(any(part in line for line in lines) for part in whole)
    for passage, line in zip(found, lines, strict=True):
        assert (
            len(passage.text) <= size
            or sum(f" {part} " in line for part in whole) == 1
            or (line == " ".join(HEAD.split()))
        )
        assert not re.fullmatch("#+ .*", passage.text)
    said = " ".join(" ".join((*passage.headings, passage.text)) for passage in found)
    assert set(re.findall(r"w\d+", said)) == set(re.findall(r"(?<!=)w\d+", " ".join(blocks)))
