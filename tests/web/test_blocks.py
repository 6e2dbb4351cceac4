"""A page is read into blocks and links, each with its place."""

from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser

from sitewalk.web.blocks import block_key, place_below
from sitewalk.web.html import parse_page


def parse(markup):
    return parse_page("http://a.test/", markup.encode(), "text/html; charset=utf-8")


def test_blocks_and_links_have_their_places():
    page = parse(
        '<div class="page-12 wide">Before <ul role="navigation"><li class="active">'
        '<a href="/a">One</a><ul><li><a href="/b"><img alt="Two"></a></ul></ul>'
        'after <a href="#x">here</a></div><a href="/c"><h2>Card</h2><p>Its text</p></a>'
    )
    blocks = zip(page.blocks, page.block_texts(), strict=True)
    assert [(page.places[b.place], text, b.linked) for b, text in blocks] == [
        ("/div.page-", "Before", 0),
        ("/div.page-/nav/li", "One", 3),
        ("/div.page-/nav/li/ul/li", "", 0),
        ("/div.page-", "after here", 0),
        ("/h2", "Card", 4),
        ("/p", "Its text", 8),
    ]
    assert [(a.label, a.block) for a in page.anchors] == [
        ("One", 1),
        ("Two", 2),
        ("CardIts text", 4),
    ]
    place = place_below(place_below("", "span", {"class": "x"}), "h2", {})
    assert block_key(place, " Ca rd\n") == page.blocks[4].key


@pytest.mark.parametrize("seed", range(20))
def test_the_blocks_of_any_markup_add_up_to_its_text(seed):
    pieces = "<p> </p> <div> </div> <table> <td> <li> <b> </b> </a> <select> <option> <textarea>"
    pieces += " </textarea> <a/href=/x> <a/href=/y> <br> &#0; \0( \0] é one two ( ] -"
    markup = " ".join(Random(seed).choices(pieces.split(), k=80))
    page = parse(markup)
    assert page.text == " ".join(LexborHTMLParser(markup).body.text(separator=" ").split())
    assert " ".join(filter(None, page.block_texts())) == page.text
    assert {a.url for a in page.anchors if page.place_of(a) is not None} == set(page.links)
