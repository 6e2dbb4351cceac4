"""Old, sloppy HTML is read in line with its size, and what is past a limit is refused."""

import random

import pytest
from selectolax.lexbor import LexborHTMLParser

from sitewalk.web.limits import UnreadableError
from sitewalk.web.nesting import tamed


def repeated(pattern, times):
    return "".join(pattern.format(n=n) for n in range(times))


@pytest.mark.parametrize(
    ("start", "pattern", "times"),
    [
        ("", '<p><font color="#{n:06x}">entry', 2_000),
        ("", "<P><FONT COLOR='#{n:06x}' title='a>b'><B id=b{n}><I>entry</P>", 10_000),
        ("", "<font size={n}>entry<br>", 30_000),
        ("<ul>", "<li><em class=c{n}>entry</li>", 2_000),
        ("<table>", "<tr><td><font size=2>entry<td><font size=2>{n}<td><font>x", 3_500),
        ("<table>", "<tr><td><div><span>entry</td><td><center>{n}</td></tr>", 5_000),
        ("<dl>", "<dt><span>entry<dd><div>{n}", 6_000),
        ("<svg>", "<g/><g/><g/><text>entry</text>", 6_000),
        ("", "<div class=post><h2>{n}</h2><p>entry</p>", 1_500),
        ("", '<p>entry<script>add("<div><span><div>{n}")</script>', 5_000),
    ],
)
def test_unclosed_tags_give_a_tree_in_line_with_the_page(start, pattern, times):
    markup = start + repeated(pattern, times)
    tree = LexborHTMLParser(tamed(markup))
    assert len(tree.css("*")) <= markup.count("<") + 4
    assert tree.body.text().count("entry") == times
    assert "b'>" not in tree.body.text()


def test_formatting_that_is_closed_is_kept():
    markup = repeated("<p><font color={n}><b>entry</b>", 2_000)
    assert tamed(markup) == "<p><b>entry</b>" * 2_000


@pytest.mark.parametrize("attribute", [" a{n}", ' a{n}="x"', " a{n}='>'", "/a{n}=1\n"])
def test_a_tag_of_too_many_attributes_is_refused(attribute):
    assert tamed(f"<p{repeated(attribute, 1_000)}>")
    for times in (1_001, 100_000):
        with pytest.raises(UnreadableError, match="more than 1,000 attributes"):
            tamed(f"<p{repeated(attribute, times)}>")


def test_words_after_a_less_than_sign_are_no_attributes():
    words = "a<b " + "word " * 5_000
    assert tamed(f"<script>{words}</script><!-- {words} --><textarea>{words}</textarea>")


@pytest.mark.parametrize("seed", range(12))
def test_the_limit_on_depth_is_that_of_the_real_tree(seed):
    rng = random.Random(seed)
    noise = ["<p>x", "<br>", "<ul><li>a<li>b</ul>", "</span>", "<table><td><span>x</table>"]
    noise += ["<script>'<div>'</script>", "<!-- <div> -->", "<select><option>a</select>"]
    depth = 3_800 if seed % 2 else 4_200
    markup = "".join("<div>" + "".join(rng.choices(noise, k=3)) for _ in range(depth))
    if depth < 4_000:
        assert tamed(markup) == markup
    else:
        with pytest.raises(UnreadableError, match="4,000 deep"):
            tamed(markup)
