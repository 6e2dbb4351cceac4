"""The crawl stops fetching URL patterns that add nothing."""

import shlex
from random import Random

import pytest

import sitewalk
from sitewalk.content.patterns import UrlIndex
from sitewalk.web.globs import matches
from tests.content import applications as apps
from tests.content.applications import A, at_a_test, link, name, prose, themed
from tests.support.commands import run
from tests.support.server import serving
from tests.support.webs import Reply, crawl_in_memory, members, word

SIZE = 60
CASES = {
    "wiki": (apps.wiki, "/w?n={}"),
    "blog": (apps.blog, "/blog/{}"),
    "code": (apps.code_browser, "/r/tree/main/{}.py"),
}


@pytest.fixture(params=CASES)
def case(request):
    application, content = CASES[request.param]
    return at_a_test(lambda path: application(path, SIZE)), {
        A + content.format(name(n)) for n in range(SIZE)
    }


def test_all_content_is_fetched_and_little_else(case):
    web, content = case
    asked = []
    found = crawl_in_memory(web, A, asked=asked)
    assert content <= members(found)
    assert len(asked) < 1.9 * SIZE < len(members(crawl_in_memory(web, A, every_url=True)))
    skipped = [d.url for d in found.decisions if d.outcome == "skipped"]
    assert sum(pattern.skipped for pattern in found.site.patterns) == len(skipped)
    assert all(any(matches(p.pattern, url) for p in found.site.patterns) for url in skipped)


def test_the_order_of_answers_changes_nothing(case):
    expected = crawl_in_memory(case[0], A)
    assert all(crawl_in_memory(case[0], A, rng=Random(seed)) == expected for seed in range(2))


def test_a_crawl_that_is_cut_short_holds_mostly_content(case):
    web, content = case
    assert len(members(crawl_in_memory(web, A, max_pages=50)) & content) >= 35


def test_a_filter_is_followed_as_long_as_it_brings_new_content():
    def shop(path):
        if path == "/":
            return themed("Shop", "".join(link(f"/list?shelf={n}&in=stock") for n in range(50)))
        if path.startswith("/list?"):
            shelf = int(path[12:].partition("&")[0])
            return themed("Shelf", "".join(link(f"/item/{name(shelf * 5 + n)}") for n in range(5)))
        return themed(path, f"<p>{prose(path)}</p>") if path.startswith("/item/w") else None

    found = crawl_in_memory(at_a_test(shop), A)
    assert (sum("/item/" in url for url in members(found)), found.site.patterns) == (250, ())


def test_another_version_of_a_manual_is_not_skipped_for_being_mostly_the_same():
    paths = [f"/{version}/{name(n)}" for version in ("v1", "v2") for n in range(60)]
    web = {A + path: themed(path[4:], f"<p>{prose(path[4:])}</p>") for path in paths}
    web[A + "/"] = themed("Manual", "".join(map(link, paths)))
    assert len(members(crawl_in_memory(web, A))) == 121


def test_what_a_sitemap_lists_is_never_skipped():
    listed = [f"{A}/w?n={name(n)}&gor=logg" for n in range(40)]
    sitemap = Reply("\n".join(listed), headers={"content-type": "text/plain"})
    wiki = at_a_test(lambda path: sitemap if path == "/sitemap.xml" else apps.wiki(path))
    assert set(listed) <= members(crawl_in_memory(wiki, A))


def test_a_skipped_pattern_is_listed_with_the_command_that_brings_it_back(tmp_path):
    with serving(apps.wiki) as server:
        sitewalk.crawl(server.url, delay=0, db=tmp_path / "resumed", max_pages=50)
        resumed = sitewalk.crawl(server.url, delay=0, db=tmp_path / "resumed")
        server.log.clear()
        site = sitewalk.crawl(server.url, delay=0, db=tmp_path)
        assert (site.requests, site.patterns[0].pattern) == (
            len(server.log),
            resumed.patterns[0].pattern,
        )
        assert sitewalk.pages(db=tmp_path) == sitewalk.pages(db=tmp_path / "resumed")
        [prints] = [pattern for pattern in site.patterns if pattern.kind == "copy"]
        assert prints.pattern == f"{server.host}/w?n=*&gor=utskrift"
        assert prints.fetched + prints.skipped == 40
        assert run(*shlex.split(prints.command)[1:], "--db", tmp_path).returncode == 0
        again = sitewalk.crawl(server.url, delay=0, db=tmp_path)
    assert (again.kinds["copy"], len(again.patterns)) == (40, len(site.patterns) - 1)


def test_a_refresh_calls_no_page_of_a_skipped_pattern_gone(tmp_path):
    with serving(apps.wiki) as server:
        whole = sitewalk.crawl(server.url, delay=0, db=tmp_path, every_url=True)
        refreshed = sitewalk.crawl(server.url, delay=0, db=tmp_path, refresh=True)
    assert refreshed.pages == whole.pages
    assert (refreshed.kinds["content"], refreshed.changes.gone) == (whole.kinds["content"], [])


@pytest.mark.parametrize("seed", range(5))
def test_any_url_fits_its_own_pattern(seed):
    rng = Random(seed)
    pieces = [
        "a",
        "edit",
        "7",
        "x-y-z-1",
        "Talk:Boats",
        "index.php",
        "c0ffee1" * 5 + "abcde",
        word(3),
    ]

    def any_url():
        path = "/".join(rng.choices(pieces, k=rng.randrange(5)))
        names = rng.sample(["id", "do", "page", "f"], rng.randrange(3))
        query = rng.choice("&;").join(f"{name}={rng.choice(pieces)}" for name in names)
        return f"{A}/{path}{rng.choice(['', '/']) * bool(path)}{'?' * bool(query)}{query}"

    urls = [any_url() for _ in range(400)]
    index = UrlIndex(urls[:300])
    assert [url for url in urls if not matches(index.shape(url).pattern, url)] == []


def test_a_script_with_endless_combinations_of_parameters_is_given_up_as_one():
    def tracker(path):
        if path == "/":
            return themed("Tracker", link("/t/1") + link("/find?a=1"))
        if path.startswith("/find?"):
            more = (link(f"{path}&{n}=1") for n in "bcdefghijk" if f"{n}=" not in path)
            return themed("Found", link("/t/1") + "".join(more))
        return themed("Ticket", f"<p>{prose(1)}</p>") if path == "/t/1" else None

    asked = []
    found = crawl_in_memory(at_a_test(tracker), A, asked=asked)
    assert (found.site.stopped, found.site.patterns[0].pattern) == ("complete", "a.test/find?*")
    assert len(asked) < 100


def test_a_code_browsers_page_about_an_image_is_fetched_and_a_real_image_is_not():
    def browser(path):
        images = link("/r/tree/main/logo.png") + link("/static/logo.png")
        if path.endswith(".png"):
            return themed(path, "<pre>89 50 4e 47</pre>")
        page = apps.code_browser(path)
        return page and page + images

    asked = []
    assert A + "/r/tree/main/logo.png" in members(
        crawl_in_memory(at_a_test(browser), A, asked=asked)
    )
    assert A + "/static/logo.png" not in asked
