import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitewalk.errors import InputError
from sitewalk.web.addresses import Zone, may_reach, outermost, zone_without_lookup
from sitewalk.web.links import Resolver
from sitewalk.web.urls import (
    login_in,
    looks_like_file,
    normalize,
    registered_domain,
    spellings,
    try_normalize,
)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("HTTP://A.TEST:80/Item/Ab#top", "http://a.test/Item/Ab"),
        ("https://a.test.:443", "https://a.test/"),
        ("http://a.test.:81/", "http://a.test:81/"),
        ("http://bücher.test/é?q=é", "http://xn--bcher-kva.test/%C3%A9?q=%C3%A9"),
        ("http://a.test/%7eme/%2f%c3%a9", "http://a.test/~me/%2F%C3%A9"),
        ("http://a.test/a/./b/../c d", "http://a.test/a/c%20d"),
        ("http://a.test\\a\\b", "http://a.test/a/b"),
        ("http://user:secret@a.test/", "http://a.test/"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("http://a.test/p?", "http://a.test/p"),
        ("http://a.test/p?utm_source=x&t=1&fbclid=y", "http://a.test/p?t=1"),
        ("http://a.test/p;jsessionid=A1B2?t=1", "http://a.test/p?t=1"),
        ("http://a.test/p?t=1&PHPSESSID=0123456789abcdef0123", "http://a.test/p?t=1"),
        ("http://a.test/story?sid=12", "http://a.test/story?sid=12"),
        ("mailto:someone@a.test", None),
        ("file:///etc/hosts", None),
    ],
)
def test_one_spelling_for_each_url(written, expected):
    assert normalize(written) == expected


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from([*"/.?&=;#%:@\\ é[]a2eE", "%2e", "%25", "sid=", "utm_a"])))
def test_a_normal_url_stays_as_it_is(parts):
    for prefix in ("http://a.test/", "http://"):
        if url := try_normalize(prefix + "".join(parts)):
            assert normalize(url) == url
            assert url.isascii()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a.test", ["https://a.test/", "http://a.test/"]),
        (" A.TEST/x ", ["https://a.test/x", "http://a.test/x"]),
        ("a.test:8080/#top", ["https://a.test:8080/", "http://a.test:8080/"]),
        ("<http://a.test/x>", ["http://a.test/x"]),
        ("[::1]:80/x", ["https://[::1]:80/x", "http://[::1]/x"]),
    ],
)
def test_a_seed_as_typed(typed, expected):
    assert spellings(typed) == expected


@pytest.mark.parametrize(
    "typed",
    ["", "http://", "http://[oops", "not a url", "ftp://a.test/", "./pages.warc", "/tmp/x", "a..b"],
)
def test_a_malformed_seed_is_refused(typed):
    with pytest.raises(InputError, match="Cannot use"):
        spellings(typed)


def test_a_refusal_does_not_repeat_the_password():
    with pytest.raises(InputError) as refusal:
        spellings("ftp://me:hunter2@a.test/")
    assert "hunter2" not in str(refusal.value)
    assert login_in("http://me:p%40ss@a.test/") == ("me", "p@ss")


def test_an_overlong_url_is_refused():
    with pytest.raises(InputError, match="longer than 4,000 bytes"):
        spellings("http://a.test/" + "é" * 700)


def test_files_are_known_by_name():
    assert looks_like_file("http://a.test/paper.PDF?download=1")
    assert not looks_like_file("http://a.test/wiki/File:Cat.jpg")
    assert not looks_like_file("http://a.zip/")


def test_registered_domains_include_private_suffixes():
    assert registered_domain("www.a.co.uk") == "a.co.uk"
    assert registered_domain("docs.me.github.io") == "me.github.io"
    assert registered_domain("www.a.xn--55qx5d.cn") == "a.xn--55qx5d.cn"
    assert registered_domain("127.0.0.1") == "127.0.0.1"


@pytest.mark.parametrize(
    ("host", "zone"),
    [
        ("localhost", Zone.LOOPBACK),
        ("app.localhost", Zone.LOOPBACK),
        ("0.0.0.0", Zone.LOOPBACK),
        ("[::1]", Zone.LOOPBACK),
        ("[::ffff:7f00:1]", Zone.LOOPBACK),
        ("[64:ff9b::a00:1]", Zone.PRIVATE),
        ("[2002:c0a8:1::]", Zone.PRIVATE),
        ("100.64.0.1", Zone.PRIVATE),
        ("169.254.1.1", Zone.LINK_LOCAL),
        ("[fe80::1]", Zone.LINK_LOCAL),
        ("11.0.0.1", Zone.PUBLIC),
        ("a.test", None),
    ],
)
def test_zones(host, zone):
    assert zone_without_lookup(host) is zone


def test_where_a_crawl_may_go():
    reach = {seed: {target for target in Zone if may_reach(seed, target)} for seed in Zone}
    assert reach[Zone.PUBLIC] == {Zone.PUBLIC}
    assert reach[Zone.LOOPBACK] == {Zone.LOOPBACK}
    assert reach[Zone.PRIVATE] == {Zone.PRIVATE, Zone.PUBLIC}


def test_a_mixed_dns_answer_loses_its_private_addresses():
    assert outermost(["127.0.0.1", "11.0.0.1", "10.0.0.1"]) == (Zone.PUBLIC, ["11.0.0.1"])


@settings(derandomize=True, max_examples=400)
@given(
    st.text("aZ0_~-./%?;: ", min_size=1, max_size=9).filter(str.strip),
    st.sampled_from(["http://a.test/", "https://a.test:8/d/e.html?q=/x", "http://a.test/d//"]),
)
def test_a_pages_resolver_agrees_with_the_url_standard(reference, base):
    assert Resolver(base, ())(reference) == try_normalize(reference, base)
