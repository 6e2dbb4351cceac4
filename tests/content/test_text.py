"""A page's main text as Markdown."""

import random
import re
from html import escape

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from selectolax.lexbor import LexborHTMLParser

from tests.support.texts import main_text, template_of

URL = "https://a.test/docs/page.html"
PROSE = " ".join(f"Sentence number {n} of the article says something new." for n in range(30))


def as_html(markdown):
    return cmarkgfm.markdown_to_html_with_extensions(markdown, Options.CMARK_OPT_UNSAFE, ["table"])


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<h1>Hi<a href='#hi'>¶</a></h1><p>Short.</p>", "# Hi\n\nShort."),
        ("<h2>2. Two</h2><p>2. Two</p>", "## 2. Two\n\n2\\. Two"),
        ("<article>a<aside class=footnote><a href=/>b</a></aside>", "a\n\n[b](https://a.test/)"),
        ("Bare <b>bold </b>snake_case<br>next", "Bare **bold** snake_case  \nnext"),
        ("<a href='../x (1)#y'>x</a>", "[x](https://a.test/x%20%281%29#y)"),
        ("<base href='/b/'><a href='x'>x</a>", "[x](https://a.test/b/x)"),
        ("<a href='//me:secret@b.test/'>x</a>", "[x](https://b.test/)"),
        ("<a href='javascript:go()'>x</a> <a href='http://[bad'>y</a>", "x y"),
        ("<a href='/x'><h2>Card</h2><p>Text</p></a>", "## [Card](https://a.test/x)\n\nText"),
        ("<img src='/i.png' alt='A cat'><img src='/j.png'>", "![A cat](https://a.test/i.png)"),
        ("<ul><li>a<ul><li>b</ul><li>c</ul><ol start=3><li>d</ol>", "- a\n  - b\n- c\n\n3. d"),
        (
            "<pre><code class='language-py'>if <b>a</b>:\n\n    b('```')</code></pre>",
            "````py\nif a:\n\n    b('```')\n````",
        ),
        ("<ul><li>Run:<pre>a\n b</pre></ul>", "- Run:\n\n  ```\n  a\n   b\n  ```"),
        ("<table><tr><th>a<th>b<tr><td>1|<td></table>", "| a | b |\n| --- | --- |\n| 1\\| |  |"),
        ("<table><tr><td><h1>A</h1><td>b<tr><td>c<td>d</table>", "# A\n\nb\n\nc\n\nd"),
        ("<blockquote><p>a</p><p>b</p></blockquote>", "> a\n>\n> b"),
        ("<nav><a href='/'>Only a menu</a></nav>", "[Only a menu](https://a.test/)"),
        ("<code>&lt;img&gt;`a</code><code>b</code>", "``<img>`ab``"),
        ("<b><code>&lt;p&gt;`a</code></b><b><code>b</code></b>", "**``<p>`ab``**"),
        ("a<a href=/x><br></a>b", "a  \nb"),
        (
            "<table><tr><th><b>a*</b><th>b<tr><td>1<td>2</table>",
            "| **a\\*** | b |\n| --- | --- |\n| 1 | 2 |",
        ),
        ("<font>" * 2_000 + "deep", "deep"),
        ("<frameset><frame src='a'></frameset>", ""),
    ],
    ids=lambda value: value[:20],
)
def test_markdown(markup, expected):
    assert main_text(markup, URL) == expected


@pytest.mark.parametrize("wrapper", ["main", "div role='main'", "article"])
def test_menus_go_and_the_articles_own_parts_stay(wrapper):
    markup = f"""<header><h1><a href='/'>Site</a></h1></header><nav><a href='/a'>Menu</a></nav>
        <div class='left-sidebar'><a href='/b'>Side</a></div>
        <{wrapper}><header><h2><a href='/t'>Title</a></h2></header>
        <div class='breadcrumbs'><a href='/'>Up</a></div><ul><li><a href='/one'>One</a></ul>
        <section id='cookie-menu'><p>Cookies.</p><aside>A footnote.</aside></section>
        </{wrapper.split()[0]}><footer>Small print</footer><script>run()</script>"""
    assert main_text(markup, URL) == (
        "## [Title](https://a.test/t)\n\n- [One](https://a.test/one)\n\nCookies.\n\nA footnote."
    )


def test_an_unmarked_menu_is_known_by_its_repeats():
    menu = "<div><h1>Site</h1><a href='/'>Home</a> | <a href='/b'>Blog</a></div>"
    pages = [
        f"<title>{n}</title>{menu}<div><a href='/{n}'>Entry {n}</a></div><p>The same.</p>"
        for n in range(4)
    ]
    text = main_text(pages[0], URL, template_of(pages))
    assert text == "[Entry 0](https://a.test/0)\n\nThe same."


def test_the_article_is_found_on_a_page_without_marks():
    markup = f"<div class='share'>Tell a friend</div><div><h1>Title</h1><p>{PROSE}</p></div>"
    assert main_text(markup, URL) == f"# Title\n\n{PROSE}"


@pytest.mark.parametrize("before", ["<main>Our blog</main>", "<nav><a href='/'>Home</a>"])
def test_wrong_marks_do_not_lose_the_article(before):
    assert PROSE in main_text(f"<p>Hello</p>{before}<div><p>{PROSE}</p></div>", URL)


@pytest.mark.parametrize("unclosed", ["[lang", ":is(b", "b /* bold"])
def test_an_unclosed_selector_leaves_the_next_alone(unclosed):
    markup = "<i>One</i><p>Two</p><b lang=en>Three</b>"
    assert main_text(markup, URL, keep=(unclosed, "i")) == "*One*\n\n**Three**"


def test_a_heading_outside_main_is_kept_unless_it_heads_the_site():
    assert main_text("<h1>Title</h1><main>Text</main>", URL) == "# Title\n\nText"
    assert main_text("<header><h1>Site</h1></header><main>Text</main>", URL) == "Text"


@pytest.mark.parametrize("seed", range(5))
def test_text_that_looks_like_markup_stays_text(seed):
    rng = random.Random(seed)
    parts = [*"*_`[]()<>#!|\\&-+=~. a1", "<script>", "&amp;", "](x)", "1. ", "```", "---"]
    for _ in range(100):
        text = "".join(rng.choices(parts, k=rng.randint(1, 8))).strip() or "a"
        tag, twin = rng.choice(
            [("p", "p"), ("code", "code"), ("pre", "pre"), ("a href=/", "a")]
            + [(tag, tag) for tag in ("h2", "blockquote")]
        )
        markdown = main_text(f"<{tag}>{escape(text)}</{twin}>", URL)
        body = LexborHTMLParser(as_html(markdown)).body
        assert body.text().split() == text.split(), markdown
        assert {node.tag for node in body.css("*")} <= {"body", "p", "code", twin}, markdown


@pytest.mark.parametrize("seed", range(4))
def test_tag_soup_gives_markdown_with_no_tag_or_script_link(seed):
    rng = random.Random(seed)
    tags = re.findall(
        r"\w+",
        """div p ul ol li table tr td th pre code b i a h1 h2 br img sup sub math mi msup span
        blockquote button details del caption dl dd noscript nav main""",
    )
    attributes = ["", "", " href=/x", " href=javascript:x", " colspan=2", " rowspan=0", " hidden"]
    attributes += [" class=code", " src=/i alt='<i>[x]'", " start=7"]
    texts = [
        "word ",
        "&lt;img src=x&gt;",
        "[a](javascript:x)",
        "`",
        "```\n",
        "|",
        "\\",
        "\n",
        "!",
        "1",
    ]
    for _ in range(150):
        soup = "".join(
            rng.choice(
                [f"<{tag}{rng.choice(attributes)}>"] * 2 + [f"</{tag}>", *rng.sample(texts, 2)]
            )
            for tag in rng.choices(tags, k=30)
        )
        markdown = main_text(soup, URL)
        assert "<!-- raw HTML omitted -->" not in cmarkgfm.markdown_to_html(markdown), soup
        links = LexborHTMLParser(as_html(markdown)).css("a")
        assert {link.attrs["href"] for link in links} <= {"https://a.test/x"}, soup
