"""Pages that need a browser, in a real Chromium."""

import json
import shutil
import time

import pytest
import yaml

import sitewalk
from sitewalk.browser.chromium import Chromium
from sitewalk.db import open_store
from sitewalk.errors import SitewalkError
from tests.support.needs import unavailable
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, redirect, word, write_warc

SHELL = '<html><title>App</title><div id="app"></div><script src="/app.js"></script></html>'


@pytest.fixture(autouse=True)
def chromium():
    if not (shutil.which("chromium") or shutil.which("google-chrome")):
        unavailable("Chromium is not installed")


def script(text):
    return Reply(text, headers={"content-type": "text/javascript"})


def titles(db):
    return {page.url.split("/", 3)[3]: page.title for page in sitewalk.pages(db=db)}


def test_an_app_is_noticed_then_rendered_and_its_warc_replays(tmp_path):
    app = """fetch('/data.json').then(r => r.json()).then(names => {
        if (location.pathname == '/moved') return location.assign('/one');
        document.title = names[location.pathname];
        app.innerHTML = '<a href="/one">1</a> <a href="/two">2</a> <a href="/moved">3</a>';
    })"""
    data = Reply('{"/": "Home", "/one": "One", "/two": "Two"}', headers={})
    web = dict.fromkeys(["/", "/one", "/two", "/moved"], SHELL)
    db, warc = tmp_path / "db", tmp_path / "app.warc"
    with serving(web | {"/app.js": script(app), "/data.json": data}) as server:
        assert sitewalk.crawl(server.url, db=db, delay=0, no_render=True).stopped == "needs-render"
        assert (
            sitewalk.crawl(server.url, db=db, delay=0, render=True, warc=warc).stopped == "complete"
        )
    assert titles(db) == {"": "Home", "one": "One", "two": "Two"}
    assert server.asked["/app.js"] == 1
    sitewalk.crawl(server.url, db=tmp_path / "replay", archives=warc)
    assert titles(tmp_path / "replay").items() >= titles(db).items()


def test_requests_past_the_limit_are_named_and_the_others_are_requisites(tmp_path, monkeypatch):
    monkeypatch.setattr("sitewalk.browser.visit.MAX_SCRIPT_REQUESTS", 5)
    app = "app.innerHTML = 'Text'; for (let n = 0; n < 9; n++) fetch('/data/' + n)"
    options = {"render": True, "warc": tmp_path / "a.warc", "requisites": True}
    with serving({"/": SHELL, "/app.js": script(app)}) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0, **options)
    assert "requests in Chromium" in "".join(site.warnings)
    assert options["warc"].read_text().count(f"URI: {server.url}data/") == 4
    assert server.asked["/app.js"] == 1


def test_routes_in_the_fragment_are_pages(tmp_path):
    app = """document.title = location.hash.slice(2) || 'home';
        app.innerHTML = '<a href="#/">0</a> <a href="#/one">1</a> <a href="#/two">2</a>'"""
    with serving({"/": SHELL, "/app.js": script(app)}) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0, render=True)
    assert titles(tmp_path) == {"": "home", "#/one": "one", "#/two": "two"}
    assert len(site.key_pages) == 3
    assert sitewalk.explain(server.url + "#/one", db=tmp_path).url.endswith("#/one")


def test_scripts_are_bound_by_the_crawls_rules_and_cannot_hang_it(tmp_path):
    with serving({}) as other:
        app = f"""fetch('/private'); fetch('/send', {{method: 'POST'}}); fetch('/allowed');
            new WebSocket('ws://{other.host}/'); new Image().src = '{other.url}pixel';
            app.innerHTML = 'Text <a href="/hang">x</a>'"""
        web = {
            "/": SHELL,
            "/app.js": script(app),
            "/hang": html("Hang", text="Served text<script>while (true) {}</script>"),
            "/robots.txt": Reply("User-agent: *\nDisallow: /private", headers={}),
        }
        with serving(web) as server:
            site = sitewalk.crawl(server.url, db=tmp_path, delay=0, render=True, timeout=6)
    assert "crashed or hung in Chromium" in "".join(site.warnings)
    assert titles(tmp_path) == {"": "App", "hang": "Hang"}
    assert "/allowed" in server.asked
    assert not {"/private", "/send"} & set(server.asked)
    assert not other.log


def article(number):
    return " ".join(word(100 * number + n) for n in range(60))


def data(value, **headers):
    return Reply(json.dumps(value), headers={"content-type": "application/json"} | headers)


def texts(db):
    return {url.split("/", 3)[3]: text for url, text in stored_texts(db).items()}


def stored_texts(db):
    with open_store(db) as store:
        return {page.url: page.text for page in store.pages(p.url for p in sitewalk.pages(db=db))}


APP = """fetch('/text' + location.pathname).then(r => r.json()).then(text => setTimeout(() => {
    localStorage.visits = 1 + +(localStorage.visits ?? 0);
    sessionStorage.visits = 1 + +(sessionStorage.visits ?? 0);
    document.cookie += '1';
    app.innerHTML = `<nav><a href="/">Home</a> <a href="/1">One</a> <a href="/2">Two</a>
        <a href="/3">Three</a> <a href="/4">Four</a> <a href="/5">Five</a></nav>
        <p>${text} ${localStorage.visits} ${sessionStorage.visits} ${document.cookie}</p>`;
}, 2500)); app.textContent = 'Loading...'"""
APP_WEB = dict.fromkeys(["/", "/1", "/2", "/3", "/4", "/5"], SHELL) | {"/app.js": script(APP)}
APP_WEB |= {f"/text/{n or ''}": data(article(n)) for n in range(6)}


def test_an_app_is_rendered_with_no_flag_however_slow_and_each_page_as_a_first_visit(tmp_path):
    def slowly(_):
        time.sleep(2)
        return data(article(2))

    with serving(APP_WEB | {"/text/2": slowly}) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0, max_pages=3)
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0)
        assert sitewalk.crawl(server.url, db=tmp_path, delay=0).requests == 0
    assert (site.stopped, site.warnings, site.kinds["content"]) == ("complete", [], 6)
    assert [text.partition("Five ")[2] for _, text in sorted(texts(tmp_path).items())] == [
        f"{article(n)} 1 1 1" for n in range(6)
    ]


def test_an_archive_is_rendered_with_its_own_scripts(tmp_path):
    warc = write_warc(tmp_path / "a.warc", {f"http://a.test{p}": r for p, r in APP_WEB.items()})
    site = sitewalk.crawl("http://a.test/", db=tmp_path, archives=warc)
    assert (site.stopped, site.pages) == ("complete", 6)
    assert article(4) in texts(tmp_path)["4"]


def test_a_page_whose_data_never_comes_is_no_content_and_is_asked_for_again(tmp_path):
    web = APP_WEB | {"/text/1": Reply(status=500), "/text/2": Reply("{", headers={})}
    with serving(web) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0)
        content = {page.url for page in sitewalk.pages(db=tmp_path) if page.kind == "content"}
        assert content == {server.url + path for path in ("", "3", "4", "5")}
        assert site.stopped == "unreached"
        assert f"its scripts need {server.url}text/1, and it answered 500" in str(site.warnings)
        assert f"{server.url}2. It stays empty in Chromium." in str(site.warnings)
        web.update(APP_WEB)
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0)
    assert (site.stopped, site.kinds["content"]) == ("complete", 6)


def test_a_refresh_sees_new_data_behind_an_unchanged_shell_and_keeps_it_without_a_browser(tmp_path):
    def shell(request):
        is_known = request.headers["If-None-Match"]
        return Reply(status=304) if is_known else Reply(SHELL, headers=HTML | {"etag": '"1"'})

    web = APP_WEB | {path: shell for path, reply in APP_WEB.items() if reply == SHELL}
    with serving(web) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
        web["/text/3"] = data(article(3) + " " + article(9))
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0, refresh=True)
        assert (site.changes.changed, site.changes.gone) == ([server.url + "3"], [])
        with pytest.raises(SitewalkError, match="it needs a browser"):
            sitewalk.crawl(server.url, db=tmp_path, delay=0, refresh=True, no_render=True)
    assert article(9) in texts(tmp_path)["3"]


def test_a_menu_drawn_by_script_is_sampled_and_then_left(tmp_path):
    def page(number):
        return f"<title>{word(number)}</title><nav></nav><p>{article(number)}</p><script src=/m.js>"

    links = "".join(f'<a href="/{n}">{word(n)}</a> ' for n in range(1, 12))
    menu = f"fetch('/seen' + location.pathname); document.body.firstChild.innerHTML = '{links}'"
    web = {f"/{n or ''}": page(n) + "</script>" for n in range(12)} | {"/m.js": script(menu)}
    with serving(web) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0)
    assert (site.stopped, site.pages, site.warnings) == ("complete", 12, [])
    assert sum(path.startswith("/seen") for path in server.asked) == 3


def test_scripts_ask_as_in_a_browser_and_shadow_roots_are_read(tmp_path):
    module = """import {text} from './text.js';
        const headers = {Accept: 'application/json', 'X-Api-Key': 'k'};
        const more = await (await fetch('/api', {headers})).json();
        app.innerHTML = '<my-card>slotted</my-card>';
        app.firstChild.attachShadow({mode: 'closed'}).innerHTML =
            `<p>${text} <slot></slot> ${more}</p>`"""

    def api(request):
        asked = request.headers["Accept"], request.headers["X-Api-Key"]
        return data(article(1)) if asked == ("application/json", "k") else Reply(status=406)

    web = {
        "/": '<div id="app"></div><script type="module" src="/app.js"></script>',
        "/app.js": redirect("/v2/app.js"),
        "/v2/app.js": script(module),
        "/v2/text.js": script("export const text = 'imported'"),
        "/api": api,
    }
    with serving(web) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
    assert texts(tmp_path) == {"": f"imported slotted {article(1)}"}


def test_scripts_cannot_act_or_pass_credentials_on(tmp_path):
    with serving({}) as other:
        app = f"""for (let url of ['/logout', '/hop', '/away', '/staff/list', '{other.url}direct'])
            fetch(url); app.textContent = '{article(1)}'"""
        web = {"/": SHELL, "/app.js": script(app), "/hop": redirect("/delete?id=3")}
        with serving(web | {"/away": redirect(other.url + "led")}) as server:
            options = {"headers": "X-Token: secret", "exclude": "/staff/"}
            site = sitewalk.crawl(server.url, db=tmp_path, delay=0, **options)
    assert not {"/logout", "/delete?id=3", "/staff/list"} & set(server.asked)
    assert "may act" in str(site.warnings)
    assert {entry.headers["X-Token"] for entry in server.log} == {"secret"}
    assert {"/direct", "/led"} <= set(other.asked)
    assert "secret" not in str([entry.headers.items() for entry in other.log])


def test_routes_replay_with_no_browser_and_are_exported_as_such(tmp_path):
    app = f"""const texts = {json.dumps([article(n) for n in range(3)])};
        app.innerHTML = `<a href="#/">0</a> <a href="#/1">1</a> <a href="#/2">2</a>
            <a href="${{location.hash || '#/'}}?id=top">Top</a>
            <p id="top">${{texts[+location.hash.slice(2)]}}</p>`"""
    warc, db = tmp_path / "a.warc", tmp_path / "replay"
    with serving({"/": SHELL, "/app.js": script(app)}) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0, warc=warc)
    assert server.asked["/"] == 3
    sitewalk.crawl(server.url, db=db, archives=warc, no_render=True)
    assert texts(db) == texts(tmp_path)
    assert sorted(texts(db)) == ["", "#/1", "#/2"]
    exported = sitewalk.export(format="sitemap", out=tmp_path / "map.xml", db=db)
    assert (tmp_path / "map.xml").read_text().count("<loc>") == 1
    assert "what follows #: 2 pages" in str(exported.warnings)
    sitewalk.export(format="browsertrix", out=tmp_path / "crawl.yaml", db=db)
    assert yaml.safe_load((tmp_path / "crawl.yaml").read_text())["allowHashUrls"] is True


def test_without_a_chromium_the_crawl_says_what_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("SITEWALK_CHROMIUM", str(tmp_path / "none"))
    with serving(APP_WEB) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0)
        with pytest.raises(SitewalkError, match="Cannot start Chromium"):
            sitewalk.crawl(server.url, db=tmp_path, delay=0, render=True)
    assert site.stopped == "needs-render"
    assert "not read: 1," in site.warnings[0]
    assert "playwright install chromium" in site.warnings[0]


def test_a_list_starts_the_browser_only_for_a_home_page_with_no_text(tmp_path, monkeypatch):
    start, starts = Chromium.start, []
    monkeypatch.setattr(Chromium, "start", lambda self: starts.append(self) or start(self))
    home = html("Home", "/app", text=f"<nav></nav><p>{article(1)}</p><script src=/m.js></script>")
    with serving({"/": home, "/app": SHELL}) as plain, serving(APP_WEB) as app:
        sitewalk.classify([plain.url], db=tmp_path / "plain", delay=0)
        assert (starts, "/app" in plain.asked) == ([], True)
        sitewalk.classify([app.url], db=tmp_path, delay=0)
    assert article(0) in texts(tmp_path)[""]
