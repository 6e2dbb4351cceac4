"""The scopes that are handed to other crawlers."""

import itertools
import json
import os
import random
import re
import shlex
import shutil
import subprocess
from types import SimpleNamespace

import pytest
import yaml
from msgspec.structs import replace

import sitewalk
from sitewalk.boundary.scope import Scope, correction
from sitewalk.content.template import Template
from sitewalk.outputs.exports import FORMATS
from sitewalk.outputs.exports.handover import rules_for
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import SkippedPattern
from sitewalk.web.urls import normalize
from tests.outputs.sites import finding, star, store_site
from tests.support.needs import unavailable
from tests.support.server import serving
from tests.support.webs import Reply, html

NAMES = ["a", "ab", "a-b", "a.b", "a+(b)", "[a]", "~a", "%C3%A9", "it's$"]


def view_of(urls, rules, **settings):
    """A site in which home links to every page. It needs no store, so hundreds are quick."""
    found = finding(star(*urls), rules, **settings)[1]
    decisions = [replace(d, kind="content") if d.in_site else d for d in found.decisions]
    store = SimpleNamespace(pages=lambda urls: (), decisions=lambda home: decisions)
    view = SiteView(store, replace(found.site, kinds={}, boilerplate=Template()))
    view.outside_links = []
    view.scope, view.links = Scope(found.site.rules), {urls[0]: urls[1:]}
    return view


def text_of(view, format):
    return "".join(FORMATS[format](view))


def random_view(seed, **settings):
    rng = random.Random(seed)
    names = rng.sample(NAMES, 3)
    paths = ["/".join(p) for depth in (1, 2, 3) for p in itertools.product(names, repeat=depth)]
    rules = [f"{rng.choice('+-')}a.test/{path}/" for path in rng.sample(paths[:20], 9)]
    rules += [f"{rng.choice('+-')}a.test/{path}?q=1" for path in rng.sample(paths[:12], 3)]
    ends = ("", "/", "x", "?q=1", "?q=12", "?q=1&r=2")
    urls = ["https://a.test/", "http://www.a.test/x", "https://a.test.evil.test/", "http://aatest/"]
    urls += [f"https://a.test/{path}{end}" for path in paths for end in ends]
    return view_of(urls, ["+a.test/", *rules], **settings)


def browsertrix_patterns(text):
    seed = yaml.safe_load(text)["seeds"][0]
    return "|".join(seed["include"]), "|".join(seed.get("exclude", ["(?!)"]))


def wget_patterns(text):
    flags = dict(word.partition("=")[::2] for word in shlex.split(text, comments=True))
    return flags["--accept-regex"], flags.get("--reject-regex", "(?!)")


@pytest.mark.parametrize("seed", range(25))
def test_patterns_agree_with_the_scope_on_nested_rules(seed):
    view = random_view(seed)
    for format, patterns in {"browsertrix": browsertrix_patterns, "wget": wget_patterns}.items():
        accept, reject = patterns(text_of(view, format))
        found = [u for u in view.decisions if re.search(accept, u) and not re.search(reject, u)]
        assert found == [page.url for page in view.members]
    assert view.warnings == []


@pytest.mark.parametrize("seed", range(25))
def test_patterns_agree_with_the_scope_on_rules_with_stars(seed):
    rng = random.Random(seed)
    typed = ["*/b", "a.test/a*", "a.test/*/c", "a.test/b/*c", "*q=1*", "a.test/*?q=*", "*.b.test/*"]
    rules = [correction(each, include=rng.random() < 0.5) for each in rng.sample(typed, 3)]
    rules = [r for r in rules if r.include or "q=1" in r.prefix or r.prefix[0] != "*"]
    rules += ["+a.test/", "-a.test/b/", "+a.test/b/a/", "-c.test/", "-c.test/a/"]
    paths = ["/".join(p) for depth in (1, 2, 3) for p in itertools.product("abc", repeat=depth)]
    hosts = ["a.test", "x.b.test", "c.test", "c.test/x.b.test"]
    urls = [f"http://{h}/{p}{q}" for h in hosts for p in ["", *paths] for q in ("", "?q=1")]
    view = view_of(urls, rules)
    for format, patterns in {"browsertrix": browsertrix_patterns, "wget": wget_patterns}.items():
        accept, reject = patterns(text_of(view, format))
        found = [u for u in urls if re.search(accept, u) and not re.search(reject, u)]
        assert found == [page.url for page in view.members]


def test_skipped_patterns_are_handed_over_without_the_content_that_fits_them():
    urls = [f"http://10.0.0.1/{path}" for path in ("", "w?t=A", "w?t=A&do=log", "w?t=B&do=log")]
    skipped = SkippedPattern(
        pattern="10.0.0.1/w?t=*&do=log", kind="utility", fetched=2, skipped=9, reason=""
    )
    view = view_of(urls, ["+10.0.0.1/"], patterns=(skipped,))
    view.decisions[urls[2]] = replace(view.decisions[urls[2]], kind="utility")
    for format, patterns in {"browsertrix": browsertrix_patterns, "wget": wget_patterns}.items():
        text = text_of(view, format)
        assert [url for url in urls if re.search(patterns(text)[1], url)] == urls[2:]
        assert [url for url in urls[1:] if f"{url}'" in text] == urls[3:]
    assert heritrix_lines(view) == [
        urls[0],
        "+http://(10.0.0.1)/",
        "-http://(10.0.0.1)/w?t=a&do=log",
    ]
    assert view.warnings == []


IN_NODE = """
const [accept, reject, urls] = JSON.parse(process.argv[1]);
function asBrowsertrixSpellsIt(text) {
  const url = new URL(text);
  url.pathname = decodeURI(url.pathname.replace(/\\/{2,}/g, "/"));
  url.searchParams.sort();
  url.search = decodeURIComponent(url.search);
  return url.href;
}
const isIn = (url) => RegExp(accept).test(url) && !RegExp(reject).test(url);
console.log(JSON.stringify(urls.filter((url) => isIn(asBrowsertrixSpellsIt(url)))));
"""


def test_browsertrix_patterns_fit_its_spelling_in_node():
    if not shutil.which("node"):
        unavailable("node is not installed")
    typed = ["a%28b%29/", "x//y/", "w?q=a%20b", "w?t=*&do=edit", "w?z=S%3AL", "*?z=1&a=2", "é/"]
    rules = [correction(f"a.test/{each}", include=False) for each in typed]
    rules.append(correction("*y=1&b=2*", include=False))
    inside = ["", "a%28b%29c", "x/z", "w?q=a%20bc", "w?t=A", "w?t=A&do=editor", "v?z=1&a=2&b=3"]
    outside = ["a%28b%29/c", "x//y/1", "w?q=a%20b", "w?t=A%20B&do=edit", "w?z=S%3AL&a=1"]
    outside += ["v?z=1&a=2", "%C3%A9/", "v?y=1&b=2"]
    urls = [f"http://a.test/{path}" for path in inside + outside]
    view = view_of(urls, ["+a.test/", *rules])
    given = json.dumps([*browsertrix_patterns(text_of(view, "browsertrix")), urls])
    assert json.loads(subprocess.check_output(["node", "-e", IN_NODE, given])) == urls[:7]
    assert view.warnings == []


def run_wget(folder, locale="C.UTF-8"):
    if not shutil.which("wget"):
        unavailable("wget is not installed")
    (folder / "wgetrc").write_text("use_proxy = off\n")
    settings = {"PATH": os.environ["PATH"], "LC_ALL": locale, "WGETRC": str(folder / "wgetrc")}
    subprocess.run(["sh", "get.sh"], cwd=folder, env=settings, check=True, timeout=60)


def test_real_wget_obeys_patterns_and_takes_requisites_from_outside_the_scope(tmp_path):
    head = (
        '<link rel=stylesheet href="/w/load.php?only=styles"><script src="/wiki/x/a.js"></script>'
    )
    links = ["/wiki/A?do=edit", "/wiki/B?do=edit", "/wiki/A", "/w/index.php", "/wiki/x/"]
    css = Reply("a { background: url(/w/skin/a.png) }", headers={"content-type": "text/css"})
    replies = {"/wiki/": html("Wiki", *links, head=head), "/w/load.php?only=styles": css}
    with serving(lambda path: replies.get(path, html(path))) as server:
        web = {server.origin + path: server.web(path) for path in ["/wiki/", *links]}
        rules = [f"+{server.host}/wiki/", f"-{server.host}/wiki/x/"]
        db = store_site(tmp_path / "db", web, rules)
        sitewalk.exclude("*?do=edit", db=db)
        sitewalk.include("/wiki/B?do=e*", db=db)
        assert sitewalk.export(format="wget", out=tmp_path / "get.sh", db=db).warnings == []
        run_wget(tmp_path)
    fetched = [*replies, "/wiki/B?do=edit", "/wiki/A", "/w/skin/a.png", "/wiki/x/a.js"]
    assert server.asked == dict.fromkeys([*fetched, "/robots.txt"], 1)


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_real_wget_fetches_the_site_and_nothing_else(tmp_path, locale):
    inside = ["/lab/", "/lab/older", "/lab/old/keep-[it]/", "/lab/old/keep-[it]/a", "/lab/w?p=12"]
    outside = ["/", "/labour", "/lab/old", "/lab/old/keep", "/lab/old/keep-[it]s", "/lab/w?p=1&q"]
    outside += ["/lab/it's$(x)/", "/lab/a|b/", "/lab/%7Ex/", "/lab/%c3%a9/", "/lab/é/b", "/lab/c d"]
    with serving(lambda path: html("Page")) as first, serving(lambda path: html("Page")) as second:
        urls = [first.origin + path for path in inside + outside] + [second.url]
        first.web = lambda path: html("Page", *urls) if path == "/lab/" else html(path)
        web = star(*map(normalize, urls)) | {first.url + "lab/alone": html("A")}
        paths = ["+lab/", "-lab/old/", "+lab/old/keep-[it]/", "-lab/w?p=1", "-lab/it's$(x)/"]
        paths += ["-lab/a|b/", "-lab/~x/", "-lab/%C3%A9/", "-lab/c%20d"]
        rules = [f"{path[0]}{first.host}/{path[1:]}" for path in paths] + [f"+{second.host}/"]
        db = store_site(tmp_path / "db", web, rules)
        assert sitewalk.export(format="wget", out=tmp_path / "get.sh", db=db).warnings == []
        (tmp_path / "index.html").write_text("mine")
        run_wget(tmp_path, locale)
    assert first.asked == dict.fromkeys([*inside, "/lab/alone", "/robots.txt"], 1)
    assert set(second.asked) == {"/", "/robots.txt"}
    assert (tmp_path / "index.html").read_text() == "mine"
    [warc] = tmp_path.glob("*.warc.gz")
    assert sitewalk.crawl(urls[0], archives=warc, db=tmp_path / "again").fetched > 1


def test_browsertrix_gives_every_seed_the_scope(lab, capsys):
    assert sitewalk.export(format="browsertrix", db=lab.db).warnings == []
    home, orphan = yaml.safe_load(capsys.readouterr().out)["seeds"]
    assert orphan == home | {"url": lab.home + "alone"}
    assert home == {
        "url": lab.home,
        "scopeType": "custom",
        "include": [
            r"^https?://(www\.)?docs\.lab\.test([/?]|$)",
            r"^https?://(www\.)?uni\.test/lab([/?]|$)",
        ],
        "exclude": [r"^https?://(www\.)?uni\.test/lab/it's-old([/?]|$)"],
    }


def test_browsertrix_patterns_survive_sorted_parameters():
    view = view_of(["http://a.test/", "http://a.test/w?z=1&a=2"], ["+a.test/", "-a.test/w?z=1"])
    assert re.search(
        browsertrix_patterns(text_of(view, "browsertrix"))[1], "http://a.test/w?a=2&z=1"
    )


def test_heritrix_surts():
    urls = ["https://uni.test:8443/Lab/", "http://127.0.0.1:81/", "https://uni.test:8443/Lab/o.pl"]
    view = view_of(urls, ["+uni.test:8443/Lab/", "+127.0.0.1:81/", "-uni.test:8443/Lab/o.pl"])
    assert [line for line in text_of(view, "heritrix").splitlines() if line[0] != "#"] == [
        urls[0],
        "+http://(127.0.0.1:81)/",
        "+http://(test,uni,:8443)/lab/",
        "+http://(test,uni,:8443)/lab?",
        "+http://(test,uni,www,:8443)/lab/",
        "+http://(test,uni,www,:8443)/lab?",
        "-http://(test,uni,:8443)/lab/o.pl",
        "-http://(test,uni,www,:8443)/lab/o.pl",
    ]
    assert view.warnings == []


def heritrix_lines(view):
    return [line for line in text_of(view, "heritrix").splitlines() if line[0] != "#"]


def test_heritrix_gets_its_own_spelling_and_the_known_urls_of_a_pattern():
    urls = [f"http://10.0.0.1/{path}" for path in ("", "w?t=A&do=edit", "w?t=A", "tag-a")]
    rules = ["+10.0.0.1/", "-10.0.0.1/[a]/", "-10.0.0.1/~bo/"]
    rules += [correction(p, include=False) for p in ("*&do=edit", "10.0.0.1/tag-*")]
    rejected = "%5ba%5d/ %5ba%5d? %7ebo/ %7ebo? tag- w?t=a&do=edit ~bo/ ~bo?"
    assert heritrix_lines(view_of(urls, rules))[2:] == [
        f"-http://(10.0.0.1)/{path}" for path in rejected.split()
    ]


def test_heritrix_gets_as_seeds_the_pages_that_its_prefixes_cannot_admit():
    urls = [f"http://10.0.0.1/{path}" for path in ("lab/", "lab/old", "lab/older", "docs", "docs2")]
    view = view_of(urls, ["+10.0.0.1/lab/", "-10.0.0.1/lab/old/", "+10.0.0.1/docs/"])
    lines = heritrix_lines(view)
    assert [line for line in lines if line[0] == "h"] == [urls[0], urls[3], urls[2]]
    assert "-http://(10.0.0.1)/lab/old" in lines
    assert "+http://(10.0.0.1)/docs" not in lines
    assert "0 on the wrong side" in text_of(view, "heritrix")


def test_what_heritrix_cannot_express_is_said():
    urls = [f"http://a.test/{path}" for path in ("lab/", "LAB/", "lab/old/keep/", "one.html")]
    view = view_of(urls, ["+a.test/lab/", "-a.test/lab/old/", "+a.test/lab/old/keep/"])
    assert "4 fetched pages: 1 on the wrong side" in text_of(view, "heritrix")
    nested, leaked = view.warnings
    assert f"now listed as seeds: {urls[2]}" in nested
    assert leaked.endswith(f"would be crawled: {urls[1]}")

    view = view_of(["http://[::1]:81/"], ["+[::1]:81/"])
    assert heritrix_lines(view) == []
    assert "IPv6" in view.warnings[0]

    view = view_of(["http://a.test/lab"], ["+a.test/lab/"])
    text_of(view, "heritrix")
    assert "seeds will widen" in view.warnings[0]


def test_a_walk_without_rules_gets_the_narrowest_that_fit():
    urls = [f"http://a.test/{path}" for path in ("lab/a", "lab/b", "lab/c", "lab/x/1", "lab/x/2")]
    view = view_of(urls, ["+a.test/", "-a.test/lab/x/"], keep_rules=False, walk="rw")
    rules = {(rule.prefix, rule.include) for rule in rules_for(view.fetched)}
    assert rules == {("a.test/lab", True), ("a.test/lab/x", False)}
    assert "0 on the wrong side" in text_of(view, "wget")
    assert "they are a guess" in view.warnings[0]


@pytest.mark.parametrize("seed", range(10))
def test_fitted_rules_give_every_verdict_and_are_no_more_than_needed(seed):
    view = random_view(seed)
    fitted = rules_for(view.fetched)
    assert [page for page in view.fetched if Scope(fitted).contains(page.url)] == view.members
    assert len(fitted) <= len(view.site.rules)
