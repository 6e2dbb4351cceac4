"""Credentials go to one origin, follow no link that acts, and their loss is noticed."""

import contextlib
import shlex
import ssl
from random import Random

import pytest
import trustme

import sitewalk
from sitewalk import SitewalkError
from sitewalk.crawling.actions import may_act
from tests.support.commands import run, run_json
from tests.support.prose import article, club, links, themed
from tests.support.server import serving
from tests.support.webs import Reply, html, redirect

LOGIN = themed("Inloggning", '<form method="post"><input type="password"></form>')


def jar(folder, value="good", expires=0):
    path = folder / f"{value}.txt"
    path.write_text(f"127.0.0.1\tFALSE\t/\tFALSE\t{expires}\tsession\t{value}\n")
    return path


class Members:
    """A club whose articles are for those who are logged in."""

    def __init__(self, size=12, lasts=10**6, gate=None):
        self.pages = club(size, {"/hej": "Logga ut", "/items/delete?id=3": "x"})
        self.left, self.gate = lasts, gate or (lambda path: redirect("/in", 302))

    def __call__(self, path):
        def answer(request):
            if path == "/hej":
                self.left = 0
            if "session=good" in request.headers.get("Cookie", "") and self.left > 0:
                self.left -= 1
                return self.pages.get(path)
            if path in self.pages:
                return club(len(self.pages) - 1)["/"] if path == "/" else self.gate(path)
            return LOGIN if path.startswith("/in") else None

        return answer


@pytest.mark.parametrize("seed", range(6))
def test_no_credential_reaches_another_origin(tmp_path, monkeypatch, seed):
    rng, authority = Random(seed), trustme.CA()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    trusting = ssl.create_default_context()
    authority.configure_trust(trusting)
    monkeypatch.setattr("aiohttp.connector._SSL_CONTEXT_VERIFIED", trusting)
    with serving({}, tls=tls) as named, serving({}) as plain, serving({}, tls=tls) as other:
        origins = [named.origin, plain.origin, other.origin]
        urls = [origin + path for origin in origins for path in ("/", "/a", "/b", "/c.png")]
        for server in (named, plain, other):
            for path in ("/", "/a", "/b", "/c.png", "/robots.txt", "/sitemap.xml"):
                page = html(path, *rng.sample(urls, 5), text=f'<img src="{rng.choice(urls)}">')
                away = rng.choice([url for url in urls if url.endswith("/a")])
                server.web[path] = (
                    redirect(away, 302) if path != "/a" and rng.random() < 0.5 else page
                )
        url = f"https://me:pw@{named.host}/"
        options = {"db": tmp_path, "delay": 0, "headers": "X-Token: t", "cookies": jar(tmp_path)}
        sitewalk.crawl(url, warc=tmp_path / "a.warc", requisites=True, **options)
        sitewalk.check(url, outside=True, **options)
        sitewalk.check(outside=True, **options)
        sitewalk.classify(url, refresh=True, **options)
        sitewalk.crawl(url, refresh=True, walk="bf", **options)
    names = ("Authorization", "X-Token", "Cookie")
    assert all(entry.headers["X-Token"] for entry in named.log)
    assert plain.log or other.log
    assert not any(entry.headers[name] for entry in plain.log + other.log for name in names)


def test_credentials_never_go_from_https_down_to_http():
    from sitewalk.crawling.credentials import Credentials, Secrets
    from sitewalk.options import CrawlOptions

    def reached(seed, fallback=None):
        credentials = Credentials(seed, Secrets(CrawlOptions(headers="X-Token: t")))
        if fallback:
            credentials.fall_back(fallback)
        urls = ["https://a.test/docs/", "http://a.test/docs/", "https://www.a.test/"]
        return [any(credentials.for_request(url)) for url in urls]

    assert reached("https://me:pw@a.test/docs") == [True, False, False]
    assert reached("a.test", "http://a.test/") == [True, False, False]
    assert reached("http://a.test/") == [True, True, False]


@pytest.mark.parametrize("seed", ["http://TOKEN@{}/", "TOKEN@{}", "http://me:TOKEN@{}/"])
def test_a_token_in_a_seed_is_not_shown(tmp_path, seed):
    with serving(club(1)) as server:
        [topic] = sitewalk.classify(seed.format(server.host), db=tmp_path, delay=0)
    assert topic.site == server.url and "TOKEN" not in repr(topic)


def test_a_link_that_may_act_is_named_and_not_requested(tmp_path):
    options = ["--db", tmp_path / "my store", "--delay", 0, "--cookies", jar(tmp_path)]
    with serving(Members()) as server:
        site = run_json("crawl", server.url, *options)
        assert (site["pages"], site["stopped"]) == (13, "complete")
        assert run("check", "--strict", "--every-url", *options).returncode == 0
        assert not server.asked.keys() & {"/hej", "/items/delete?id=3"}
        commands = {each["pattern"]: each["command"] for each in site["patterns"]}
        assert commands.keys() == {f"{server.host}/hej", f"{server.host}/items/delete?id=*"}

        assert run(*shlex.split(commands[f"{server.host}/items/delete?id=*"])[1:]).returncode == 0
        run_json("crawl", server.url, *options)
        assert (server.asked["/items/delete?id=3"], server.asked["/hej"]) == (1, 0)


@pytest.mark.parametrize(
    ("url", "label", "acts"),
    [
        ("/index.php?title=Special:UserLogout", "", True),
        ("/ucp.php?mode=logout&sid=1", "", True),
        ("/x/7", "Удалить", True),
        ("/x/7?_wpnonce=1f2e", "Hantera", True),
        ("/shop/?add-to-cart=3", "", True),
        ("/removeItem.do?id=1", "", True),
        ("/blog/how-to-delete-a-branch", "How to delete a branch", False),
        ("/docs/sql-delete.html", "DELETE", False),
        ("/icons/delete.png", "", False),
        ("/delivery?annonce=1", "Delivery", False),
    ],
)
def test_which_links_may_act(url, label, acts):
    assert may_act(f"http://a.test{url}", label) is acts


def test_an_order_in_a_nofollow_query_is_left_alone_without_credentials(tmp_path):
    orders = "".join(f'<a rel="nofollow" href="/?add-to-cart={n}">Köp</a>' for n in range(6))
    web = club(2) | {"/a1": themed("Shop", orders + links({"/delete": "Delete"}))}
    with serving(web | {"/delete": article(9)}) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0)
        sitewalk.check(db=tmp_path, delay=0)
    assert (site.pages, [each.skipped for each in site.patterns]) == (4, [6])
    assert not any("cart" in path for path in server.asked)


@pytest.mark.parametrize(
    "gate",
    [
        lambda path: redirect("/in", 302),
        lambda path: redirect(f"/in?till={path}", 302),
        lambda path: LOGIN,
        lambda path: Reply(status=401),
        lambda path: themed(f"Teaser {path}", f"Only the start of {path}"),
    ],
)
def test_a_session_that_ends_is_reported_and_the_next_run_goes_on(tmp_path, gate):
    options = {"db": tmp_path, "delay": 0, "concurrency": 1, "cookies": jar(tmp_path)}
    with serving(Members(lasts=6, gate=gate)) as server:
        cut = sitewalk.crawl(server.url, **options)
        assert cut.stopped == "unreached" and "session has ended" in " ".join(cut.warnings)
        assert not sitewalk.check(**options).is_conclusive
        server.web.left = 100
        assert sitewalk.crawl(server.url, **options).stopped == "complete"
    assert sum(page.title.startswith("About") for page in sitewalk.pages(db=tmp_path)) == 12


def test_an_ended_session_replaces_nothing_at_a_refresh(tmp_path):
    options = {"db": tmp_path, "delay": 0, "cookies": jar(tmp_path)}
    with serving(Members()) as server:
        sitewalk.crawl(server.url, **options)
        server.web.left = 0
        with pytest.raises(SitewalkError, match="session has ended"):
            sitewalk.crawl(server.url, refresh=True, **options)
    assert len(sitewalk.pages(db=tmp_path)) == 13


def test_later_credentials_have_what_was_hidden_asked_for_again(tmp_path):
    with serving(Members()) as server:

        def crawl(cookies):
            return sitewalk.crawl(server.url, db=tmp_path / "db", delay=0, cookies=cookies)

        assert crawl(None).pages == 2
        assert "has not expired" in crawl(jar(tmp_path, expires=1)).warnings[0]
        assert crawl(jar(tmp_path, "stale")).stopped == "unreached"
        site = crawl(jar(tmp_path))
    assert site.stopped == "complete"
    assert sum(page.title.startswith("About") for page in sitewalk.pages(db=tmp_path / "db")) == 12


def test_a_cookie_that_one_link_sets_changes_no_other_page(tmp_path):
    web = club(9, {"/language/de": "Deutsch"})
    web["/language/de"] = Reply(status=302, headers={"location": "/a9", "set-cookie": "lang=de"})
    with serving(web) as server:
        assert sitewalk.crawl(server.url, db=tmp_path, delay=0, concurrency=1).pages == 10
    assert not any(entry.headers["Cookie"] for entry in server.log)


def test_a_long_crawl_delay_is_named_at_once(tmp_path, caplog):
    rules = {"/robots.txt": Reply("User-agent: *\nCrawl-delay: 20", headers={})}
    with serving(club(1) | rules) as server, contextlib.suppress(SitewalkError):
        sitewalk.crawl(server.url, db=tmp_path, max_time=1)
    assert "20 s between requests, so every 100 pages will take about 33 min" in caplog.text
