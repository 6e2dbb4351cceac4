"""The check as a site's owner runs it in CI: on a build folder, and against what is known."""

import csv
import json
import shutil

import pytest

import sitewalk
from sitewalk import InputError
from tests.support.commands import run
from tests.support.prose import article, club, links, prose, themed
from tests.support.server import serving
from tests.support.webs import Reply, redirect

BASE = "https://example.test/"
CSS = {"content-type": "text/css"}


def build(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    for path, text in files.items():
        file = folder / (path.lstrip("/") + "index.html" * path.endswith("/"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return folder


def found(problems, base=BASE):
    return {(each.problem, each.url.removeprefix(base)) for each in problems}


@pytest.fixture
def check_build(tmp_path):
    def check(files, base=BASE, **options):
        sitewalk.crawl(build(tmp_path / "public", files), base=base, db=tmp_path / "db")
        return sitewalk.check(db=tmp_path / "db", **options)

    return check


def test_paths_resolve_as_on_a_static_host(check_build):
    good = ["docs", "docs/", "about", "about.html?x=1", "café.html", "a b.pdf", "old/deep/x"]
    bad = ["About.html", "about/", "assets/", "docs/#nowhere"]
    files = {
        "/": themed(
            "Home",
            links({url: url for url in [*good, *bad]})
            + '<link rel="stylesheet" href="assets/s.css">',
        ),
        "/docs/": article(1),
        "/about.html": article(2),
        "/café.html": article(3),
        "/a b.pdf": "%PDF",
        "/assets/s.css": "p { background: url(lost.png) }",
        "/unlinked.html": article(4, {"/nowhere": "Nowhere"}),
        "/404.html": themed("Oops", "Sorry"),
        "/_redirects": "# Moves\n/old/* /docs/ 301",
    }
    assert found(check_build(files)) == {
        *(("broken-link", url) for url in [*bad[:3], "nowhere"]),
        ("broken-fragment", "docs/#nowhere"),
        ("broken-image", "assets/lost.png"),
        ("orphan", "unlinked.html"),
    }


def test_nothing_outside_the_folder_is_read(tmp_path):
    (tmp_path / "secret.html").write_text(article(9))
    ways_out = ["../secret.html", "%2e%2e%2fsecret.html", "link.html", "up/secret.html"]
    folder = build(tmp_path / "public", {"/": themed("Home", links(dict.fromkeys(ways_out, "x")))})
    (folder / "link.html").symlink_to(tmp_path / "secret.html")
    (folder / "up").symlink_to(tmp_path)
    (folder / "loop").symlink_to(folder)
    assert sitewalk.crawl(folder, base=BASE, db=tmp_path / "db").pages == 1
    assert len(sitewalk.check(db=tmp_path / "db")) == 4


def test_a_folder_below_a_path_and_its_plain_refusals(tmp_path):
    folder = build(
        tmp_path / "public", {"/": themed("Home", links({"a/": "A"})), "/a/": article(1)}
    )
    site = sitewalk.crawl(folder, base=BASE + "project", db=tmp_path / "db")
    assert (site.site, site.pages, site.requests) == (BASE + "project/", 2, 0)
    with pytest.raises(InputError, match="with --base"):
        sitewalk.crawl(folder, db=tmp_path / "db")
    with pytest.raises(InputError, match=r"has no index\.html"):
        sitewalk.crawl(tmp_path, base=BASE, db=tmp_path / "db")


def test_only_new_problems_fail_and_known_ones_are_counted(check_build, tmp_path):
    def check(*flags):
        return run("check", "--strict", "--json", "--db", tmp_path / "db", *flags)

    files = club(3, path="/a{}/".format) | {"/a1/": article(1, {"/old": "Old", "/api/x": "API"})}
    check_build(files)
    first, old = check(), tmp_path / "old.json"
    old.write_text(first.stdout, encoding="utf-16")  # As PowerShell redirects it.
    assert (first.returncode, check("--since", old).returncode) == (1, 0)

    new = check_build(files | {"/a2/": article(2, {"/new": "New"})}, since=old, ignore="/api/")
    assert (found(new), new.known, new.ignored) == ({("broken-link", "new")}, 1, 1)
    done = check("--since", old, "--ignore", "*/new")
    assert (done.returncode, json.loads(done.stdout)) == (0, [])
    assert "1 problem under --ignore" in done.stderr
    old.write_text("")
    assert "Give --since what `check --json` printed" in check("--since", old).stderr


def test_a_move_leaves_a_map_of_redirects_to_add(check_build, tmp_path):
    check_build(club(5, path="/a{}/".format))
    moved = club(4, path="/news/{}/".format) | {"/_redirects": "/a1/ /news/1/\n/a2/ /"}
    check_build(moved, out=tmp_path / "map.csv")
    rows = list(csv.DictReader((tmp_path / "map.csv").read_text().splitlines()))
    assert sorted((row["problem"], row["severity"], row["url"], row["detail"]) for row in rows) == [
        ("lost-address", "error", f"{BASE}a{n}/", f"{BASE}news/{n}/") for n in (2, 3, 4)
    ]
    assert len(check_build(moved)) == 3
    assert (
        check_build(moved | {"/_redirects": "".join(f"/a{n} /news/{n}/\n" for n in range(5))}) == []
    )


@pytest.mark.parametrize("answer", [None, redirect("/"), redirect("/", 302)])
def test_an_address_that_is_lost_some_time_after_the_move(tmp_path, answer):
    with serving(club(4)) as server:
        options = {"db": tmp_path, "delay": 0}
        sitewalk.crawl(server.url, **options)
        server.web |= club(4, path="/b{}".format)
        sitewalk.crawl(server.url, refresh=True, **options)
        server.web["/a3"] = answer
        sitewalk.crawl(server.url, refresh=True, **options)
        lost = [(p.url, p.detail) for p in sitewalk.check(**options) if p.problem == "lost-address"]
    assert lost == [(server.url + "a3", server.url + "b3")]


def test_no_false_alarms(tmp_path):
    odd = '<img data-src="/smock_{width}x.jpg"><link rel="stylesheet" href="/s.css">'
    odd += links({"/old#a": "Old", "/cdn-cgi/l/email-protection#1f2e": "[email protected]"})
    web = club(2) | {"/a1": themed("Odd", odd), "/old": redirect("/a2#b")}
    web["/a2"] = themed("Two", f'<p id="b">{prose(2)}</p>')
    faces = "@font-face { src: url(f.eot?#iefix), url(f.svg#f) } p { behavior: url(PIE.htc) }"
    with serving(web | {"/s.css": Reply(faces, headers=CSS)}) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
        problems = sitewalk.check(db=tmp_path, delay=0)
    assert [each.severity for each in problems] == ["warning"] * 3
    assert (
        sitewalk.explain(server.url + "cdn-cgi/l/email-protection", db=tmp_path).outcome != "broken"
    )


def test_a_host_that_always_asks_for_a_pause_is_left(tmp_path):
    busy = Reply(status=429, headers={"retry-after": "0"})
    with serving(lambda path: None if path == "/robots.txt" else busy) as other:
        cited = links({f"{other.url}{n}.pdf": "Paper" for n in range(20)})
        with serving(club(2) | {"/a1": themed("Links", cited)}) as server:
            sitewalk.crawl(server.url, db=tmp_path, delay=0)
            problems = sitewalk.check(db=tmp_path, delay=0, concurrency=1, outside=True)
    assert [each.severity for each in problems] == ["notice"] * 20
    assert len(other.log) <= 6


def test_problems_come_by_the_importance_of_their_pages_and_a_lists_are_its_own(check_build):
    files = club(4, {"/a4/": "Main", "/login/": "Log in"}, "/a{}/".format)
    for n, dead in ((1, "/a-minor"), (4, "/z-major")):
        files[f"/a{n}/"] = files[f"/a{n}/"].replace("</p>", links({dead: "See"}) + "</p>")
    files["/login/"] = themed(
        "Log in", '<form method="post"><input type="password"></form><img src="/a.png">'
    )
    for n in range(1, 9):
        shown = [k for k in range(1, 5) if (n + 6) >> (k - 1) & 1]
        entries = links({f"/a{k}/": f"About {k}" for k in shown} | {"/dead-end": "Archive"})
        files[f"/list/{n}/"] = themed(f"List, page {n}", entries + f"<p>Page {n}</p>")
    problems = [each for each in check_build(files) if each.severity == "error"]
    order = [each.url.removeprefix(BASE) for each in problems]
    assert order.index("z-major") < order.index("a-minor") < order.index("a.png") == 3
    assert not any(each.in_template for each in problems)
