"""Our Markdown says what the page says, to a reader and to GitHub's parser."""

import random
from html import escape

import cmarkgfm
import pytest
from selectolax.lexbor import LexborHTMLParser

from sitewalk.content.text.main import extract
from sitewalk.content.text.selectors import Selectors
from tests.support.texts import URL, main_text

TABLE = "<table><tr><th>Plan<th>Support<tr><td>Gold<td>%s</table>"


def parsed(markdown):
    html = cmarkgfm.markdown_to_html_with_extensions(
        markdown, extensions=["table", "strikethrough"]
    )
    return LexborHTMLParser(html).body


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<ol><li value=7>a<li>b</ol>", "7. a\n8. b"),
        ("<ol><li>a<li value=7>b</ol>", "- 1. a\n- 7. b"),
        ("<ol reversed><li>a<li>b<li>c</ol>", "- 3. a\n- 2. b\n- 1. c"),
        ("<ol><li></li><li>b</ol>", "2. b"),
        ("<ol type=a start=26><li>x<li>y</ol>", "- z. x\n- aa. y"),
        ("<ol type=I start=4><li>x</ol>", "- IV. x"),
        ("<ol><li>a</li><ul><li>x</ul><li>b</ol>", "1. a\n   - x\n2. b"),
        ("<ruby>漢<rp>(<rt>かん<rp>)</rp>字<rt>じ</ruby>です", "漢字です"),
        ("Open 9~18, break 12~13", r"Open 9\~18, break 12\~13"),
        ("<blockquote>a</blockquote><blockquote>b</blockquote>", "> a\n\n> b"),
        ("<div role=heading aria-level=3>Oars</div>Long", "### Oars\n\nLong"),
        ("<div role=list><span role=listitem>a</span><div role=listitem>b</div></div>", "- a\n- b"),
        ("Rated <span role=img aria-label='4 of 5'></span>", "Rated 4 of 5"),
        ("<h3><a class=toc-backref href=#id4>Why?</a></h3><p>So.", "### Why?\n\nSo."),
        ("<h3><a class=nav href=#why><code>f</code>?</a></h3><p>So.", "### `f`?\n\nSo."),
        (
            "<img alt=Map src='/m?alt=media&token=f0'>",
            "![Map](https://a.test/m?alt=media&token=f0)",
        ),
        ("<a href='/a.pdf?token=f0'>a</a>", "[a](https://a.test/a.pdf?token=f0)"),
        (
            "<a href=/cdn-cgi/l/email-protection#107150723e64><span data-cfemail=2041604f0e54>"
            "[email protected]</span></a>",
            "[a@o.t](mailto:a@b.t)",
        ),
        (
            "<x-a><template shadowrootmode=open><h2><slot name=t></slot></h2><p>In <slot>no</slot>"
            "<x-b><template shadowrootmode=open> deep</template></x-b></template>"
            "light<b slot=t>Title</b><i slot=none>Unseen</i></x-a>",
            "## **Title**\n\nIn light deep",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_what_a_reader_sees(markup, expected):
    assert main_text(markup) == expected


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<i class=tick aria-label=Yes></i>", "Yes"),
        ("<span><svg role=img aria-label=Yes></svg></span>", "Yes"),
        ("<svg><title>Yes</title></svg>", "Yes"),
        ("<i aria-hidden=true></i><span class=sr-only>Yes</span>", "Yes"),
        ("<ul><li>Mail<li>Phone</ul>", "• Mail • Phone"),
        ("<ol><li>Mail<li>Phone</ol>", "1. Mail 2. Phone"),
    ],
)
def test_a_cell_says_what_it_shows(cell, expected):
    assert parsed(main_text(TABLE % cell)).css("td")[1].text() == expected


def test_a_table_of_roles_is_a_table():
    row = "<div role=row><span role={0}>{1}</span><span role={0}>{2}</span></div>".format
    markup = f"<div role=table>{row('columnheader', 'a', 'b')}{row('cell', 1, 2)}</div>"
    assert main_text(markup) == "| a | b |\n| --- | --- |\n| 1 | 2 |"


@pytest.mark.parametrize(
    "attribute", ["data-src", "data-original", "data-lazy", "data-lazy-src", "data-srcset"]
)
def test_an_image_has_its_own_address_and_not_its_placeholders(attribute):
    markup = f"<img alt=Map src=/blank.gif {attribute}=/map.png>"
    assert main_text(markup) == "![Map](https://a.test/map.png)"


class RandomPage:
    PARTS = (*"*_`[]()<>#!|\\&-+=~.:\"'é€語 a1", "word", " ", " ", "&amp;", "](x)", "1. ", "---")

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def text(self):
        return escape("".join(self.rng.choices(self.PARTS, k=self.rng.randint(1, 4))))

    def line(self, tags=("b", "i", "del", "code", "a href=/x", "span")):
        parts = ["w"]
        for _ in range(self.rng.randint(1, 3)):
            tag = self.rng.choice([None, *tags])
            rest = [] if tag == "code" else [other for other in tags if other != tag]
            inner = self.line(rest) if tag and self.rng.random() < 0.3 else self.text()
            if tag == "a href=/x":
                inner += "w"
            parts.append(f"<{tag}>{inner}</{tag.split()[0]}>" if tag else inner)
        self.rng.shuffle(parts)
        return "".join(parts)

    def blocks(self, depth=0):
        return "".join(self.block(depth) for _ in range(self.rng.randint(1, 3)))

    def block(self, depth):
        tags = ["p", "p", "br", "h2", "pre", "table"] + ["ul", "ol", "blockquote"] * (depth < 3)
        match tag := self.rng.choice(tags):
            case "br":
                return f"<p>{self.line()}<br>{self.line()}</p>"
            case "pre":
                return f"<pre>w{self.text()}\n\n {self.text()}</pre>"
            case "table":
                rows = (f"<tr><{c}>{self.line()}<{c}>{self.line()}" for c in ("th", "td", "td"))
                return f"<table>{''.join(rows)}</table>"
            case "ul" | "ol":
                items = (f"<li>{self.blocks(depth + 1)}" for _ in range(self.rng.randint(1, 2)))
                return f"<{tag} start={self.rng.choice([1, 9])}>{''.join(items)}</{tag}>"
            case "blockquote":
                return f"<{tag}>{self.blocks(depth + 1)}</{tag}>"
        return f"<{tag}>{self.line()}</{tag}>"


def structure(body, tags="h2, pre, table, tr, th, td, ul, ol, li, blockquote, a"):
    return [
        (node.tag, "".join(node.text().split()), node.tag == "ol" and node.attrs.get("start", "1"))
        for node in (body, *body.css(tags))
    ]


@pytest.mark.parametrize("seed", range(8))
def test_text_and_structure_survive_a_real_parser(seed):
    page = RandomPage(seed)
    for _ in range(40):
        markup = page.blocks()
        document = extract(markup, URL, None, Selectors(keep=("body",))).document
        markdown = document.markdown()
        assert structure(parsed(markdown)) == structure(LexborHTMLParser(markup).body), markdown


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("See <a href=/x>the <code>a[0]</code> <img alt=map src=/m></a>.", "See the `a[0]` map."),
        ("<code>[a](b)</code> [c](d)<pre>[e](f)</pre>", "`[a](b)` \\[c\\](d)\n\n```\n[e](f)\n```"),
        ("<a href=/x>1. One</a>", "1\\. One"),
    ],
)
def test_without_links_only_their_words_are_left(markup, expected):
    assert extract(markup, URL).document.without_links().markdown() == expected
