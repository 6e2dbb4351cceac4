import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitewalk.web.html import parse_page
from sitewalk.web.limits import UnreadableError
from sitewalk.web.urls import try_normalize

URL = "http://a.test/foo/bar"


def parse(markup, url=URL, **headers):
    return parse_page(url, markup.encode() if isinstance(markup, str) else markup, **headers)


def test_a_page_is_parsed_into_its_parts():
    page = parse(
        """<html lang=EN><title> A \n title\x01</title><meta name=Description content="About">
        <meta name=keywords content="k1, k2"><script src=/s.js>hidden()</script>
        <link rel=stylesheet href=s.css><h1>Head</h1><p>one<p><strong>two</strong> <img src=i.png>
        <a href="/x#part">First</a> <a href=/x>Second</a> <a href=y><img alt="Logo"></a>
        <a href="#top">Top</a> <a href="mailto:a@a.test">Mail</a>"""
    )
    assert (page.title, page.description, page.keywords) == ("A title", "About", "k1, k2")
    assert page.language == "en"
    assert page.text == "Head one two First Second Top Mail"
    assert page.emphasis == {"h1": "Head", "b": "two"}
    assert page.links == {"http://a.test/x": "First | Second", "http://a.test/foo/y": "Logo"}
    assert page.scripts == ("http://a.test/s.js",)
    assert page.resources == ("http://a.test/foo/s.css",)
    assert page.images == ("http://a.test/foo/i.png",)


def test_base_changes_what_links_mean():
    assert list(parse('<base href="/"><a href="page.php">x</a>').links) == [
        "http://a.test/page.php"
    ]


def test_a_broken_link_is_counted_and_its_neighbours_kept():
    page = parse('<a href=/a>a</a><a href="http://[oops">b</a><a href=/c>c</a>')
    assert list(page.links) == ["http://a.test/a", "http://a.test/c"]
    assert page.bad_links == 1


def test_frames_and_image_maps_are_links():
    assert len(parse("<frameset><frame src=menu.html><frame src=main.html></frameset>").links) == 2
    assert len(parse("<iframe src=/i></iframe><map><area href=/m></map>").links) == 2


def test_scripts_and_forms_give_no_links():
    page = parse('<script>x = "gtm.start/"; go("/secret")</script><form method=post action=/send>')
    assert page.links == {}


@pytest.mark.parametrize(
    "markup",
    [
        '<meta http-equiv="Refresh" content="0; URL=\'/new\'">',
        '<meta http-equiv=refresh content="1,/new">',
        '<script>window.location.href = "/new";</script>',
        "<script>location.replace('/new')</script>",
    ],
)
def test_a_stub_forwards(markup):
    page = parse(markup)
    assert page.forwards_to == "http://a.test/new"
    assert list(page.links) == ["http://a.test/new"]


def test_a_refresh_header_forwards():
    assert parse("Moved", refresh="0;url=/new").forwards_to == "http://a.test/new"


@pytest.mark.parametrize(
    "markup",
    [
        '<meta http-equiv=refresh content="600; url=/logout">Hello',
        '<meta http-equiv=refresh content="5">Hello',
        '<noscript><meta http-equiv=refresh content="0; url=/nojs"></noscript>Hello',
        '<script>if (old) location = "/old"</script>Hello',
    ],
)
def test_other_refreshes_do_not_forward(markup):
    assert parse(markup).forwards_to is None


def test_the_digest_ignores_session_ids_and_sees_content():
    def digest(text, link):
        return parse(f"<script>{link}</script>{text}<a href='{link}'>x</a>").digest

    assert digest("one", "/t?t=1&sid=1") == digest("one", "/t?t=1&sid=2")
    assert digest("one", "/t?t=1") != digest("one", "/t?t=2")
    assert digest("one", "/t") != digest("two", "/t")


@pytest.mark.parametrize(
    ("markup", "wall"),
    [
        ("<title>Just a moment...</title>Checking your browser", "blocked"),
        ("<title>a.test</title><h1>Please verify you are human</h1>", "blocked"),
        ("<title>a.test</title>This domain is for sale!", "parked"),
        ("<title>a.test</title>Домен продаётся", "parked"),
        ("<title>Page not found | Shop</title>Sorry", "missing"),
        ("<title>Sign in</title><form><input type=password></form>", "login"),
        ('<div id="root"></div><script src=app.js></script>', "app-shell"),
        ('<a href="#/one">One</a><a href="#/two">Two</a>', "app-shell"),
        ("<title>Lost and not found again</title>A short poem.", None),
        ("<title>Bakery</title>Fresh bread for sale.", None),
        ("<title>Blog</title>" + "Why this domain is for sale, at length. " * 60, None),
    ],
)
def test_walls(markup, wall):
    assert parse(markup).wall == wall


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<div>" * 50_000, "nest more than 4,000 deep"),
        ("<div></span>" * 50_000, "nest more than 4,000 deep"),
        ("<br>" * 1_000_001, "more than 1,000,000 tags"),
        ("".join(f"<a href=/{n}>x</a>" for n in range(50_002)), "more than 50,000 links"),
    ],
    ids=["deep", "deep with stray end tags", "many tags", "many links"],
)
def test_a_page_past_a_limit_is_refused(markup, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse(markup)


def test_a_long_list_without_end_tags_is_not_deep():
    page = parse("<ul>" + "<li><p>item<br>" * 20_000)
    assert page.text.count("item") == 20_000


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.sampled_from(
        [URL, "https://a.test/", "http://a.test/d/?q=/x/y", "http://a.test/a/b.html?x"]
    ),
    st.lists(st.sampled_from([*"/.?:\\a é\t", "..", "http:", "https://", "b.test"]), min_size=1),
)
def test_links_resolve_as_against_the_full_url(base, parts):
    reference = "".join(parts)
    expected = try_normalize(reference, base) if reference.strip() else None
    assert list(parse(f'<a href="{reference}">x</a>', base).links) == [expected] * bool(expected)
