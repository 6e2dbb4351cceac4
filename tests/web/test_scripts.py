"""Signs that a page needs a browser."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitewalk.web.responses import read_response
from sitewalk.web.xhtml import as_html
from tests.support.webs import as_response

MENU = "<nav><a href=/a>Visit</a> <a href=/b>Hire</a> <a href=/c>News</a></nav>"
TEXT = "<p>" + "The hall is open on most days of the week. " * 12 + "</p>"
CODE = "<script src=/x.js></script>"


@pytest.mark.parametrize(
    ("markup", "need"),
    [
        (f"<div id=qz></div>{CODE}", "text"),
        (f"{MENU}<main><div class=spinner></div></main>{CODE}", "text"),
        (f"{MENU}<div id=qz>Wird geladen…</div>{CODE}", "text"),
        (f"{MENU}<div id=root></div><footer>{TEXT}</footer>{CODE}", "text"),
        (f"{MENU}<div id=qz></div><script>qz.innerHTML = load()</script>", "text"),
        (f"<nav></nav>{TEXT * 9}<a href=/a>One way on</a>{CODE}", "links"),
        (f"<div id=qz></div>{TEXT}{CODE}", "links"),
        (f"{TEXT}<script>document.write('<a href=a.html>A</a>')</script>", "links"),
        (f"{MENU}<h1>Prices</h1><price-list></price-list>{CODE}", "more"),
        (f"{MENU}{TEXT}<x-y></x-y><script>e.attachShadow({{}})</script>", "more"),
        (f"{MENU}{TEXT}<div id=app></div><div id=mobile-menu></div>{CODE}", None),
        (f"{TEXT}<div id=fb-root></div><script src=//stats.example/a.js></script>", None),
        (f"<nav>{'<a href=#a>A</a>' * 3}</nav>{TEXT}<div id=map></div>{CODE}", None),
        (f"{MENU}<img src=1.jpg><img src=2.jpg><div id=lightbox></div>{CODE}", None),
        (f"{MENU}<main><h1>Thank you</h1></main>{CODE}", None),
        (f"<nav></nav><noscript><iframe src=toc.html></iframe></noscript>{TEXT}{CODE}", None),
        (f"{MENU}<div id=root></div><script type=application/ld+json>{{}}</script>", None),
    ],
)
def test_a_need_is_a_lack_with_a_script_and_a_place_to_fill(markup, need):
    assert read_response(as_response("https://a.test/", markup))[0].scripting.need == need


PIECES = ["<div id=app>", "</div>", CODE, "<script>a = {", '"', "\\ud800", '"url":"/', "</script>"]
PIECES += ["<a onclick=\"open('", "<b hx-get=", ">", "<noscript>", TEXT, "<x-y/>", "<![CDATA["]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14))
def test_any_markup_is_read_and_respelling_it_twice_changes_no_tag(pieces):
    markup = "".join(pieces)
    fetch, body = read_response(as_response("https://a.test/", markup))
    assert fetch.page is None or body.startswith(markup.encode())
    if "CDATA" not in markup:
        assert as_html(as_html(markup.encode())) == as_html(markup.encode())
