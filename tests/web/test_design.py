import msgspec
import pytest

from sitewalk.web.design import MAX_MENU_LINKS
from sitewalk.web.html import parse_page

ROOT = "https://acme.test/"


def design_of(markup):
    return parse_page(f"{ROOT}a/b.html", markup.encode()).design


@pytest.mark.parametrize(
    "top",
    [
        '<a class="navbar-brand" href="/">Acme</a>',
        '<a href="#main">Skip</a><div id="logo"><a href="../">Acme</a></div>',
        '<a href="/news">News</a><a href="/"> <img src="/img/Logo.png"></a>',
        '<p class="site-title"><a href="/">Acme</a></p>',
        '<a rel="home" href="/">Acme</a>',
    ],
)
def test_the_logo_link(top):
    assert design_of(top).logo_link == ROOT


@pytest.mark.parametrize(
    "markup",
    [
        '<body class="home"><a href="/x">X</a>',
        '<a href="/x"><img src="/home/ada/cat.gif"></a>',
        '<a href="/x">X</a>' * 20 + '<a class="logo" href="/sponsor">Sponsor</a>',
    ],
)
def test_other_links_are_not_the_logo(markup):
    assert design_of(markup).logo_link == ""


@pytest.mark.parametrize(
    "block", ["<nav>{}</nav>", "<header><nav>{}</nav></header>", '<ul id="menu">{}</ul>']
)
def test_the_menu_is_the_distinct_links_of_the_navigation(block):
    links = '<a href="/">A</a><a href="#">B</a><a href="c">C</a><a href="/a/c">C</a><a>D</a>'
    assert design_of(block.format(links) + '<a href="/x">X</a>').menu == (ROOT, f"{ROOT}a/c")


def test_a_long_menu_is_cut():
    links = "".join(f'<a href="/{number}">N</a>' for number in range(500))
    assert len(design_of(f"<nav>{links}</nav>").menu) == MAX_MENU_LINKS


def test_stylesheets_are_found_after_a_stray_word_has_closed_the_head():
    design = design_of('oops<link rel="Stylesheet" href="s.css"><link rel="icon" href="i">')
    assert design.stylesheets == (f"{ROOT}a/s.css",)


def test_a_menu_by_its_class_counts_only_where_none_is_marked_up():
    older, newer = '<div class="navbar"><a href="/old">A</a></div>', '<a href="/new">B</a>'
    assert design_of(f"{older}<p>{newer}").menu == (f"{ROOT}old",)
    assert design_of(f'{older}<div role="navigation">{newer}</div>').menu == (f"{ROOT}new",)


def test_a_page_keeps_its_design_under_the_name_that_stores_know():
    page = parse_page(ROOT, b'<nav><a href="/a">A</a></nav>')
    assert msgspec.to_builtins(page)["template"] == {"menu": (f"{ROOT}a",)}
