"""--render, in a real Chromium."""

import shutil

import pytest

import sitewalk
from tests.support.needs import unavailable
from tests.support.server import serving
from tests.support.webs import Reply, html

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
