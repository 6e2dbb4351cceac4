"""What real sites do to crawlers, each cut down to a small web."""

import calendar
import gzip
import itertools
import random
import re
from datetime import date, timedelta
from urllib.parse import parse_qsl, urlencode

import pytest

from sitewalk.boundary.scope import correction
from sitewalk.web.fetch import Outcome
from tests.support.webs import Reply, crawl_in_memory, html, members, redirect, word

A = "http://a.test"
XML = {"content-type": "application/xml"}


def on_host(paths):
    return {A + path: reply for path, reply in paths.items()}


def paths(finding):
    return sorted(url.removeprefix(A) for url in members(finding))


def decision(finding, path):
    return next(d for d in finding.decisions if d.url == A + path)


def endless(answer):
    """A site of twenty real pages in a chain, beside whatever `answer` gives for other paths."""

    def web(url):
        path = url.removeprefix(A)
        if path == "/":
            return html("Home", "/start", "/real/0")
        if path in ("/real/", "/cal/") or re.fullmatch(r"/cal/[\d/]+/", path):
            return None
        if path.startswith("/real/"):
            n = int(path[6:])
            return html(word(n), f"/real/{min(n + 1, 19)}", "/", text=word(n))
        return None if path in ("/robots.txt", "/sitemap.xml") else answer(path)

    return web


def test_a_seed_that_redirects_starts_the_site_where_it_lands():
    web = {A + "/": redirect("https://www.a.test/"), "https://www.a.test/": html("Home")}
    site = crawl_in_memory(web, A).site
    assert (site.home, site.seeds) == ("https://www.a.test/", (A + "/",))


def test_a_seed_that_forwards_by_refresh_to_another_host():
    web = {
        A + "/": '<meta http-equiv=refresh content="0;url=http://b.test/">',
        "http://b.test/": html("Home", "/x"),
        "http://b.test/x": html("X"),
    }
    assert members(crawl_in_memory(web, A)) == {"http://b.test/", "http://b.test/x"}


def test_redirects_inside_a_site():
    links = ["/old", "/new", "/loop1", "/far/0", "/away", "/dead"]
    web = on_host({"/": html("Home", *links), "/new": html("New"), "/old": redirect("/older")})
    web |= on_host({"/older": redirect("/new", 308), "/dead": redirect("/nothing")})
    web |= on_host({"/loop1": redirect("/loop2"), "/loop2": redirect("/loop1")})
    web |= on_host({f"/far/{n}": redirect(f"/far/{n + 1}") for n in range(100)})
    web |= {A + "/away": redirect("http://b.test/"), "http://b.test/": html("Elsewhere")}
    found = crawl_in_memory(web, A)
    assert paths(found) == ["/", "/new"]
    assert decision(found, "/old").same_as == A + "/new"
    assert decision(found, "/loop1").reason == "No page: it redirects in a loop"
    assert decision(found, "/far/21").reason == "No page: it lies behind more than 20 redirects"
    assert decision(found, "/nothing").outcome is Outcome.BROKEN


def test_a_frameset_is_followed():
    web = on_host({"/": "<frameset><frame src=main.html></frameset>", "/main.html": html("Main")})
    assert paths(crawl_in_memory(web, A)) == ["/", "/main.html"]


def test_index_pages_are_one_page_unless_their_bodies_differ():
    same = html("D", "/")
    links = ["/d/index.php", "/d/index.html", "/d/", "/e/", "/e/index.html"]
    web = on_host({"/": html("Home", *links), "/e/": html("E"), "/e/index.html": html("Other")})
    web |= on_host(dict.fromkeys(links[:3], same))
    found = crawl_in_memory(web, A)
    assert paths(found) == ["/", "/d/", "/e/", "/e/index.html"]
    assert found.site.fetched == 4
    assert {decision(found, path).same_as for path in links[:2]} == {A + "/d/"}


def test_tracking_parameters_make_no_pages():
    web = on_host({"/": html("Home", "/p?pvs=4", "/p?utm_source=x", "/p")})
    web |= on_host({"/p": html("P"), "/p?pvs=4": html("P")})
    assert paths(crawl_in_memory(web, A)) == ["/", "/p"]


@pytest.mark.parametrize("fresh", ["{}", "{:032x}", "ab{:06x}"])
def test_session_ids_make_no_pages(fresh):
    counter = itertools.count(0xA0)

    def web(url):
        sid = fresh.format(next(counter))
        name = url.removeprefix(A).partition("&")[0].partition(";")[0]
        links = [f"/topic?t=1&sid={sid}", f"/topic?t=2&sid={sid}", f"/p;jsessionid={sid}"]
        return None if name.endswith((".txt", ".xml")) else html(name, *links)

    found = crawl_in_memory(web, A)
    titles = sorted(d.title for d in found.decisions if d.in_site)
    assert titles == ["/", "/p", "/topic?t=1", "/topic?t=2"]
    assert found.site.stopped == "complete"


def test_case_and_a_wrong_canonical_keep_pages_apart():
    head = f'<link rel=canonical href="{A}/">'
    web = on_host({"/": html("Home", "/Item/Ab", "/item/ab", head=head)})
    web |= on_host({"/Item/Ab": html("One", head=head), "/item/ab": html("Two", head=head)})
    assert paths(crawl_in_memory(web, A)) == ["/", "/Item/Ab", "/item/ab"]


def test_equal_pages_in_different_directories_stay_apart():
    web = on_host({"/": html("Home", "/v1/a", "/v2/a"), "/v1/a": html("A"), "/v2/a": html("A")})
    assert paths(crawl_in_memory(web, A)) == ["/", "/v1/a", "/v2/a"]


@pytest.mark.parametrize("seed", ["/", "/about"])
def test_copies_of_the_home_page_are_no_pages(seed):
    home = html("Home", "/about", "gone/", "lost/x")
    about = html("About", "/missing", "/")
    found = crawl_in_memory(lambda url: about if url == A + "/about" else home, A + seed)
    assert paths(found) == ["/", "/about"]
    assert found.site.stopped == "complete"


def by_year(path):
    year = int(path.partition("=")[2] or 2000)
    return html(f"Statistics for {year}", f"/stats?year={year + 1}", text=f"No data in {year}.")


def by_month_and_day(path):
    year, month, *day = map(int, path.split("/")[2:]) if path != "/start" else (2020, 1)
    title = f"Events, {day} {calendar.month_name[month]} {year}"
    before, after = divmod(year * 12 + month - 2, 12), divmod(year * 12 + month, 12)
    months = [f"/cal/{y}/{m + 1}" for y, m in (before, after)]
    return html(title, *months, *(f"/cal/{year}/{month}/{d}" for d in range(1, 29)))


@pytest.mark.parametrize("answer", [by_year, by_month_and_day])
@pytest.mark.parametrize("every_url", [False, True])
def test_an_endless_space_is_capped_and_the_rest_finished(answer, every_url):
    found = crawl_in_memory(endless(answer), A, every_url=every_url)
    assert found.site.stopped == "complete"
    assert {f"/real/{n}" for n in range(20)} <= set(paths(found))
    assert 25 <= found.site.pages - 21 <= 300
    assert any("no new text" in pattern.reason for pattern in found.site.patterns)
    assert any(d.outcome is Outcome.SKIPPED for d in found.decisions)


@pytest.mark.parametrize("echo", ["", "You are at {}"])
def test_relative_links_in_a_loop_take_few_requests(echo):
    def shop(path):
        text = f"Our smocks are sewn by hand. {echo.format(path)}"
        links = ["/shop/"] if path == "/start" else ["products/", "offers/", "/"]
        return html(path if path == "/start" else "Shop", *links, text=text)

    asked = []
    found = crawl_in_memory(endless(shop), A, asked=asked)
    assert (found.site.stopped, "/shop/" in paths(found)) == ("complete", True)
    assert len(asked) - 21 < 100


@pytest.mark.parametrize(
    "address", ["/readings/{:%Y/%m/%d}", "/readings?day={:%Y-%m-%d}", "/r/{:%j}.html"]
)
@pytest.mark.parametrize("reading", ["<td>{}<td>{}", "It was {} degrees, with {} mm of rain."])
def test_a_series_of_readings_is_never_cut(address, reading):
    days = [date(2023, 1, 1) + timedelta(n) for n in range(300)]
    web, rng = {"/": html("Home", address.format(days[0]))}, random.Random(0)
    for day, following in zip(days, [*days[1:], days[0]], strict=True):
        text = "<table><tr>" + reading.format(rng.randrange(9), rng.randrange(3)) + "</table>"
        web[address.format(day)] = html(f"{day:%d %B %Y}", address.format(following), text=text)
    assert len(paths(crawl_in_memory(on_host(web), A))) == 301


def test_including_a_pattern_lifts_its_limit():
    rules = {A + "/": [correction(f"{A}/stats", include=True)]}
    found = crawl_in_memory(endless(by_year), A, corrections=rules, max_pages=400)
    assert found.site.stopped == "max-pages"


@pytest.mark.parametrize("own_text", [word, "token{}".format])
def test_a_real_archive_is_not_capped(own_text):
    def post(path):
        if path == "/post/":
            return None
        n = int(path.partition("=")[2] or 0)
        return html(f"Post {n}", f"/post?id={min(n + 1, 2999)}", text=own_text(n))

    found = crawl_in_memory(endless(post), A)
    assert (found.site.pages, found.site.warnings) == (21 + 3000, ())


def test_facets_are_sampled_and_pagination_is_followed():
    filters = ["red", "blue", "green", "small", "large", "cheap", "new"]

    def listing(path):
        query = parse_qsl(path.partition("?")[2])
        chosen = [value for name, value in query if name.startswith("f[")]
        page = int(dict(query).get("page", 1))
        more = [[*chosen, value] for value in filters if value not in chosen]
        links = ["/list?" + urlencode({f"f[{i}]": v for i, v in enumerate(c)}) for c in more]
        if not chosen:
            links.append(f"/list?page={min(page + 1, 40)}")
        text = f"Filters: {' '.join(filters)}. Chosen: {' '.join(chosen)}. {word(page)}"
        return html("List", "/", *links, text=text)

    found = crawl_in_memory(endless(listing), A)
    facets = [d for d in found.decisions if d.in_site and "f%5B" in d.url]
    assert found.site.stopped == "complete"
    assert 7 <= len(facets) < 100
    assert decision(found, "/list?page=40").in_site


def test_files_are_recorded_and_not_requested():
    asked = []
    found = crawl_in_memory(on_host({"/": html("Home", "/a.pdf", "/b.iso")}), A, asked=asked)
    assert [decision(found, path).outcome for path in ("/a.pdf", "/b.iso")] == [Outcome.FILE] * 2
    assert asked == [A + "/", A + "/robots.txt", A + "/sitemap.xml"]


def test_sitemaps_give_their_pages_and_a_bad_one_a_warning():
    def urlset(path):
        return f"<urlset><url><loc><![CDATA[{A}{path}]]></loc></url></urlset>".encode()

    maps = ["/one.xml", "/plain.xml.gz", "/real.xml.gz", "/broken.xml", "/index.xml"]
    index = "".join(f"<sitemap><loc>{A}{path}</loc></sitemap>" for path in maps)
    gz = {"content-type": "application/gzip"}
    web = {
        "/": html("Home"),
        "/robots.txt": Reply(f"User-agent: *\nSitemap: {A}/index.xml", headers={}),
        "/index.xml": Reply(f"<sitemapindex>{index}</sitemapindex>", headers=XML),
        "/one.xml": Reply(urlset("/1"), headers=XML),
        "/plain.xml.gz": Reply(urlset("/2"), headers=gz),
        "/real.xml.gz": Reply(gzip.compress(urlset("/3")), headers=gz),
        "/broken.xml": Reply("<urlset><url><lo", headers=XML),
    } | {f"/{n}": html(word(n)) for n in (1, 2, 3)}
    found = crawl_in_memory(on_host(web), A)
    assert paths(found) == ["/", "/1", "/2", "/3"]
    assert found.site.warnings == (f"The sitemap {A}/broken.xml was not used: it lists no URL.",)


def test_an_app_shell_is_not_called_complete():
    site = crawl_in_memory({A + "/": '<a href="#/one">1</a><script src="app.js"></script>'}, A).site
    assert site.stopped == "needs-render"
    assert "--render" in site.warnings[0]


def test_a_wall_is_no_key_page():
    web = on_host({"/": html("Home", "/login", "/shop")})
    web[A + "/login"] = html("Log in", "/", text="<input type=password>")
    web[A + "/shop"] = html("Just a moment...", "/")
    found = crawl_in_memory(web, A)
    assert not decision(found, "/login").can_be_key
    assert decision(found, "/shop").outcome is Outcome.BLOCKED


def random_site(pages, seed):
    rng = random.Random(seed)
    names = ["/", *(f"/{rng.choice('abc')}/{word(n)}" for n in range(pages - 1))]
    return on_host(
        {
            name: html(word(n), *names[n + 1 : n + 2], *rng.sample(names, 4), "/gone")
            for n, name in enumerate(names)
        }
    )


@pytest.mark.parametrize("walk", ["guided", "bf", "mhrw"])
@pytest.mark.parametrize("max_pages", [40, 5000])
def test_the_order_of_arrival_changes_nothing(walk, max_pages):
    web, options = random_site(150, 1), {"walk": walk, "max_pages": max_pages, "max_steps": 2000}
    expected = crawl_in_memory(web, A, **options)
    for seed in range(3):
        assert crawl_in_memory(web, A, rng=random.Random(seed), **options) == expected


def test_limits_are_exact_and_named():
    web, asked = random_site(150, 2), []
    site = crawl_in_memory(web, A, max_pages=40, asked=asked).site
    assert (site.fetched, site.stopped) == (40, "max-pages")
    assert sum(url in web for url in asked) == 40
    site = crawl_in_memory(web, A, max_steps=30).site
    assert (site.steps, site.stopped) == (30, "max-steps")
