"""Rules with `*` and with queries."""

import random
import re

import pytest

import sitewalk
from sitewalk import InputError
from sitewalk.boundary.scope import Rule, Scope, correction
from sitewalk.web.globs import matches
from tests.support.sites import page, site
from tests.support.webs import crawl_in_memory, members, write_warc

ROOT = "https://a.test/"


def test_a_pattern_matches_as_its_regular_expression_does():
    rng = random.Random(0)
    for _ in range(5_000):
        pattern = "".join(rng.choices("ab?**", k=rng.randrange(7)))
        path = "".join(rng.choices("ab?", k=rng.randrange(7)))
        expected = re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), path)
        assert matches(f"a.test/{pattern}", f"http://www.a.test/{path}") == bool(expected)


def test_a_pattern_that_would_backtrack_for_years_is_answered():
    assert not matches("*a" * 500 + "*b*", ROOT + "a" * 4_000)


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("https://WWW.a.test/lab/*", "a.test/lab/"),
        ("a.test/lab/index.html", "a.test/lab/"),
        ("a.test/lab*", "a.test/lab*"),
        ("https://a.test/index.php?title=Junk", "a.test/index.php?title=Junk"),
        ("http://a.test:80/é/**?q=a b&utm_source=*", "a.test/%C3%A9/*?q=a%20b&utm_source=*"),
        ("a.test?p=*", "a.test/?p=*"),
        (" *view=large* ", "*view=large*"),
        ("https://*.A.test/*", "*.a.test/*"),
        ("*.tar.gz", "*.tar.gz"),
    ],
)
def test_a_typed_rule_is_spelt_as_urls_are(typed, rule):
    assert correction(typed, include=False).prefix == rule
    assert correction(rule, include=False).prefix == rule


@pytest.mark.parametrize("typed", ["view=large*", "ftp://a.test/*.x", "*" + "a" * 10_000])
def test_a_pattern_that_can_fit_no_url_is_refused(typed):
    with pytest.raises(InputError):
        correction(typed, include=False)


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        (["+a.test/*/edit"], ["a.test/x/edit"], ["a.test/~bo/edit", "b.test/x/edit"]),
        (["+*/edit"], ["a.test/x/edit"], ["a.test/~bo/edit", "b.test/x/edit"]),
        (["+a.test/~bo/*.html"], ["a.test/~bo/x.html"], ["a.test/~bo/", "a.test/~bo/x.html?a"]),
        (["+*.b.test/*"], ["x.b.test/y"], ["evil.test/x.b.test/y"]),
        (["+a.test/~bo/", "-*v=1*"], ["a.test/~bo/"], ["a.test/~bo/?v=1"]),
        (["-*/old/*", "+a.test/x/old/keep/"], ["a.test/x/old/keep/1"], ["a.test/x/old/1"]),
        (["-a.test/w?*", "+a.test/w?t=*"], ["a.test/w?t=1"], ["a.test/w?u=1"]),
        (["-a.test/w/", "+a.test/w?t=*"], ["a.test/w?t=1"], ["a.test/w?u=1"]),
    ],
)
def test_which_rule_decides(typed, inside, outside):
    found = [Rule(prefix=p, include=p == "a.test/", reason="") for p in ("a.test/", "a.test/~bo/")]
    scope = Scope([*found, *(correction(t[1:], include=t[0] == "+") for t in typed)])
    assert [url for url in inside + outside if scope.contains(f"http://{url}")] == inside


JUNK = [f"{ROOT}index.php?title=Junk", f"{ROOT}index.php?title=Junk&oldid=2"]
LARGE = [f"{ROOT}photo?id=1&view=large", f"{ROOT}~bo/photo?view=large"]
KEPT = site(ROOT, "Acme", links=[*JUNK, *LARGE, f"{ROOT}index.php?title=Junket", f"{ROOT}~bo/"])
KEPT[f"{ROOT}index.php?title=Junket"] = page("Junket")
WEB = KEPT | {url: page(url) for url in JUNK + LARGE} | site(f"{ROOT}~bo/", "Bo")


def test_excluded_queries_and_patterns_leave_the_site_and_a_miss_is_named(db, tmp_path):
    sitewalk.crawl(ROOT, archives=write_warc(tmp_path / "web.warc", WEB), db=db)
    assert sitewalk.exclude(JUNK[0], db=db).warnings == []
    assert sitewalk.exclude("*view=large*", db=db).warnings == []
    assert {page.url for page in sitewalk.pages(db=db)} == set(KEPT)
    [warning] = sitewalk.exclude("/photo?*view=small", db=db).warnings
    assert warning.startswith("a.test/photo?*view=small matches no URL")
    sitewalk.corrections(db=db, remove="*view=large*")
    assert {page.url for page in sitewalk.pages(db=db)} == {*KEPT, LARGE[0]}
    with pytest.raises(InputError, match="would leave out the home page"):
        sitewalk.exclude("*", db=db)


@pytest.mark.parametrize(
    ("typed", "added"), [("a.test/*view=large", []), ("a.test/~bo/*view=large", LARGE[1:])]
)
def test_a_crawl_fetches_an_included_pattern_only_where_it_points(typed, added):
    rules, asked = [correction(typed, include=True), correction("*Junk&*", include=False)], []
    finding = crawl_in_memory(WEB, ROOT, corrections={ROOT: rules}, asked=asked)
    assert members(finding) == {*KEPT, JUNK[0], LARGE[0], *added}
    assert JUNK[1] not in asked
    assert [url for url in asked if "~bo/" in url and not url.endswith("/")] == added
