"""The text is what a reader sees and means: code, tables, formulas, prices, accordions."""

import pytest

from tests.support.texts import main_text

CODE = "```\ndef f():\n    return 1\n\nf()\n```"
LINES = ["def f():", "&nbsp;&nbsp;&nbsp;&nbsp;<span>return</span> 1", "&nbsp;", "f()"]
DIVS = "\n".join(f"<div class='line'>{line}</div>" for line in LINES)
NUMBERS = "".join(f"<div>{n}</div>" for n in range(1, 5))
VERBATIM = "def f():\n    return 1\n\nf()"
POWER = "<msup><mn>10</mn><mn>3</mn></msup>"
TEX = "<annotation encoding='application/x-tex'>%s</annotation>"


@pytest.mark.parametrize(
    "markup",
    [
        f"<table><tr><td>{NUMBERS}<td>{DIVS}</table>",
        f"<table><tr><td class=gutter>{NUMBERS}<td class=code><div>{DIVS}</div></table>",
        f"<table><tr><td><pre>1\n2\n3\n4</pre><td><div><pre>{VERBATIM}\n</pre></div></table>",
        "<table>" + "".join(f"<tr><td>{n}<td>{s}" for n, s in enumerate(LINES, 1)) + "</table>",
        f"<div class='code-block'>{DIVS}</div>",
        f"<code>{'<br>'.join(LINES)}</code>",
        f"<pre>{DIVS}<button>Copy</button></pre>",
        "<pre>"
        + "".join(f"<span class=linenos>9</span>{s}\n" for s in VERBATIM.split("\n"))
        + "</pre>",
    ],
    ids=range(8),
)
def test_code_is_one_block_without_its_numbers(markup):
    assert main_text(markup) == CODE


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td>1<td>Oak<tr><td>2<td>Ash", ["1 | Oak", "2 | Ash"]),
        (
            "<tr><th>Day<th>From<th>To<tr><td rowspan=2>Mon<td>9<td>12<tr><td colspan=2>Shut",
            ["Day | From | To", "Mon | 9 | 12", "Mon | Shut | Shut"],
        ),
        (
            "<tr><th rowspan=2>Port<th colspan=2>Tide<tr><th>High<th>Low<tr><td>Wend<td>4<td>1",
            ["Port | Tide High | Tide Low", "Wend | 4 | 1"],
        ),
        ("<tr><th>Size<td>2<tr><th>Hue<td>Red", [" | ", "Size | 2", "Hue | Red"]),
        ("<tr><th>a<th>b<tr><td hidden>x<td><p>1<p>2", ["a | b", " | 1 2"]),
    ],
    ids=["numbered", "spans", "two-rows-of-headings", "headings-at-the-side", "hidden-cell"],
)
def test_each_cell_stands_under_its_heading(rows, expected):
    head, _rule, *body = main_text(f"<table>{rows}</table>").split("\n")
    assert [line[2:-2] for line in (head, *body)] == expected


def test_spans_cannot_blow_a_table_up():
    rows = "<tr><td colspan=1000 rowspan=60000>x<td>y" * 500
    assert len(main_text(f"<table>{rows}</table>")) < 10 * len(rows)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("10<sup>3</sup> H<sub>2</sub>O e<sup>i x</sup> 1<sup>st</sup>", "10^3 H_2O e^(i x) 1st"),
        (f"<math>{POWER}</math>", "$10^3$"),
        (
            "<math><mfrac><mi>a</mi><msqrt><mn>2</mn></msqrt></mfrac></math>",
            r"$\frac{a}{\sqrt{2}}$",
        ),
        (
            f"<span class=katex><span class=katex-mathml><math><semantics>{POWER}{TEX % '10^{3}'}"
            "</semantics></math></span><span class=katex-html aria-hidden=true>103</span></span>",
            "$10^{3}$",
        ),
        (
            "<span class=mwe-math-element><span style='display: none'><math alttext='\\pi_1'>"
            "</math></span><img src=/pi.svg alt='\\pi_1'></span>",
            r"$\pi_1$",
        ),
        ("If <script type='math/tex'>a<b</script>", "If $a< b$"),
        ("Was <del>£20</del> <ins>£15</ins>", "Was ~~£20~~ £15"),
        ("$19<sup>99</sup> and 5 m<sup>2</sup>", "$19.99 and 5 m^2"),
        (
            "<p><span class=sr-only>$12.99</span><span aria-hidden=true>$<b>12</b>99</span>",
            "$12.99",
        ),
        ("<p>Smock</p><form><b>£15</b><button>Buy</button></form>", "Smock\n\n**£15**"),
        ("<span>2024</span><span>Drama</span>", "2024 Drama"),
        ("<span>W</span><span>ord</span>", "Word"),
        ("well-known snake_case C# a+b", "well-known snake_case C# a+b"),
        ("<a href='/x?a=1&sectok=f00&utm_source=y'>x</a>", "[x](https://a.test/x?a=1)"),
        ("<a href='/?annonce=7&_wpnonce=f00'>x</a>", "[x](https://a.test/?annonce=7)"),
        ("<a href='/?tokenizer=bpe&token=f00'>x</a>", "[x](https://a.test/?tokenizer=bpe)"),
        ("Sold: 25<sup><a href=#n>1</a></sup>", "Sold: 25^1"),
        ("Cost: $25<sup><a href=/n>12</a></sup>", "Cost: $25^[12](https://a.test/n)"),
        ("Born: 1925<sup><a href=#n>[1]</a></sup>", r"Born: 1925\[1\]"),
    ],
    ids=lambda value: value[:20],
)
def test_formulas_prices_and_words(markup, expected):
    assert main_text(markup) == expected


@pytest.mark.parametrize(
    "markup",
    [
        "<details><summary>Why?</summary>Because.</details>",
        "<h3><button aria-controls=a>Why?</button></h3><div id=a hidden>Because.</div>",
        "<button aria-expanded=false>Why?</button><div hidden>Because.</div>",
        "<div class=faq><button>Why?</button><div style='display:none'>Because.</div></div>",
        "<p>Why?<div role=tabpanel hidden>Because.</div>",
        "<p>Why?<div hidden=until-found>Because.</div>",
        "<p>Why?<div class='hidden md:block'>Because.</div>",
        "<style>@media print { .a {display: none} }</style><p>Why?<p class=a>Because.",
        "<style>.a {display: none} .a.on {display: block}</style><p>Why?<p class=a>Because.",
    ],
    ids=range(9),
)
def test_what_a_reader_can_open_stays(markup):
    assert main_text(markup).lstrip("# ") == "Why?\n\nBecause."


@pytest.mark.parametrize(
    "markup",
    [
        "<p hidden>No",
        "<p style='color: red; DISPLAY : none'>No",
        "<p style='visibility:hidden'>No",
        "<template><p>No</template>",
        "<span class=sr-only>No</span>",
        "<dialog>No</dialog>",
        "<style>p {color: red} .a, #b {display: none}</style><p class=a>No<p id=b>No",
        "<noscript>Please turn JavaScript on to see all of this site.</noscript>",
        "<div class=cookie-banner>We use cookies, as every site does, to make it better.</div>",
        "<!-- No -->",
    ],
    ids=range(10),
)
def test_what_is_never_shown_stays_out(markup):
    assert main_text(f"<p>Yes.</p>{markup}") == "Yes."


def test_posts_served_in_noscript_are_read():
    posts = "<div class=post>Which oar is best?</div><div class=post>The longest one.</div>"
    markup = f"<div id=app>Loading</div><noscript>{posts}</noscript>"
    assert main_text(markup).endswith("Which oar is best?\n\nThe longest one.")


@pytest.mark.parametrize("opener", ["<div class=post>", "<blockquote>", "<ul><li>", "<b><span>"])
def test_posts_that_are_never_closed_keep_their_order_and_size(opener):
    def text(posts):
        return main_text("".join(f"{opener}<p>Post {n} is about boats.</p>" for n in range(posts)))

    few, many = text(200), text(1_500)
    assert [int(word) for word in many.split() if word.isdecimal()] == list(range(1_500))
    assert len(many) / 1_500 < 1.2 * len(few) / 200


@pytest.mark.parametrize(
    ("keep", "drop", "expected"),
    [
        (["nav"], [], "Menu"),
        (["nav, .a", "#h"], [], "Menu\n\nOne\n\nHidden"),
        (["main", ".a"], [".a"], "Two"),
        ([".a"], ["main"], ""),
        (["table"], [".a"], "Two"),
        ([], ["html"], ""),
    ],
)
def test_the_users_selectors_have_the_last_word(keep, drop, expected):
    markup = "<nav>Menu</nav><main><p class=a>One<p>Two</main><p id=h hidden>Hidden"
    assert main_text(markup, keep=keep, drop=drop) == expected
