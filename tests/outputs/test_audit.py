"""`check`, against real servers on loopback."""

import csv
import gzip
import io
import json
import random
import socket
from contextlib import ExitStack

import pytest

import sitewalk
from sitewalk.outputs.audit.answers import verdict_on
from sitewalk.outputs.audit.problem import Problem, grouped
from sitewalk.outputs.audit.spreadsheet import spreadsheet
from sitewalk.web.fetch import Fetch, Outcome
from tests.outputs.faulty import CSS, IMAGE, a, faulty_site, page
from tests.outputs.sites import store_site
from tests.support.commands import run
from tests.support.server import serving
from tests.support.webs import Reply, redirect, word, write_warc


@pytest.fixture
def crawled(tmp_path):
    """Serves a web and crawls it. The server's log starts after the crawl."""
    with ExitStack() as stack:

        def crawl(web, db=tmp_path / "db", seed=""):
            server = stack.enter_context(serving(web))
            server.site = sitewalk.crawl(server.url + seed, db=db, delay=0)
            server.log.clear()
            server.db = db
            server.check = lambda **more: sitewalk.check(db=db, delay=0, **more)
            return server

        yield crawl


def brief(problems, origin):
    """The problem of each URL, and the pages that hold it."""
    return {
        each.url.removeprefix(origin): (
            each.problem,
            *(url.removeprefix(origin) for url in each.found_on),
        )
        for each in problems
    }


def from_archive(tmp_path, pages, **options):
    """Checks `pages`, by path, as the site a.test. They are its archive too."""
    web = {f"http://a.test{path}": reply for path, reply in pages.items()}
    db = store_site(tmp_path / "db", web, ["+a.test/"], **options)
    return sitewalk.check(db=db, archives=write_warc(tmp_path / "a.warc", web))


def test_each_fault_is_found_with_its_pages_on_both_back_ends(crawled, db):
    with serving({"/": "<p>Elsewhere</p>"}) as other:
        server = crawled(faulty_site(other.origin), db)
        other.log.clear()
        inside = server.check()
        assert not other.log
        asked = server.asked
        everywhere = server.check(outside=True)
        assert max(other.asked.values()) == 1
    expected = {
        "/gone": ("broken-link", "/one", "/two"),
        "/old": ("broken-link", "/one"),
        "/crash": ("broken-link", "/one"),
        "/loop": ("broken-link", "/one"),
        "/lost.pdf": ("broken-file", "/one"),
        "/lost.png": ("broken-image", "/one"),
        "/lost-2x.png": ("broken-image", "/one"),
        "/lost.css": ("broken-stylesheet", "/two"),
        "/lost.js": ("broken-script", "/two"),
        "/css/lost.woff2": ("broken-font", "/two"),
        "/two#nowhere": ("broken-fragment", "/one"),
        "/hop1": ("redirect-chain", "/one"),
        "/alone": ("orphan",),
    }
    assert brief(inside, server.origin) == expected
    assert brief(everywhere, server.origin) == expected | {
        f"{other.origin}/dead": ("broken-link", "/one", "/two")
    }
    assert [p.severity for p in inside] == ["error"] * 11 + ["warning"] * 2
    by_path = {p.url.removeprefix(server.origin): p for p in inside}
    assert (by_path["/gone"].text, by_path["/lost.png"].text) == ("Prices | Our prices", "A chart")
    assert by_path["/old"].detail == f"it redirects to {server.origin}/moved, and it answered 404"
    assert by_path["/hop1"].redirects == [f"{server.origin}/hop2", f"{server.origin}/two"]
    assert by_path["/css/lost.woff2"].detail.endswith(f"(named in {server.origin}/css/fonts.css)")
    # What the crawl settled is not asked again. Only the 500 is, with its retries.
    assert not asked.keys() & {"/", "/one", "/gone", "/old"}
    assert {count for path, count in asked.items() if path != "/crash"} == {1}
    assert sitewalk.explain(f"{server.origin}/old", db=db).linked_from == f"{server.origin}/one"


def test_what_a_visitor_may_not_meet_is_never_broken(crawled):
    statuses = {f"/{n}.pdf": Reply(status=n) for n in (400, 401, 403, 405, 406, 502, 999)}
    statuses["/429.pdf"] = Reply(status=429, headers={"retry-after": "0"})
    scripted = [
        '<a href="javascript:go()">Go</a> <a href="/like" data-method="post">Like</a>',
        '<a href="/{{ item.url }}">Item</a> <a href="#tab" role="tab">Tab</a>',
        '<a href="#/route">Route</a> <a href="#made">Made</a> <script>add("made")</script>',
        '<a href="/popup" onclick="show(); return false">Popup</a>',
        '<img src="/behind-login.png">',
    ]
    links = [a(url) for url in [*statuses, "/private/a.pdf", "/fine.pdf", "mailto:a@a.test", "#"]]
    server = crawled(
        statuses
        | {
            "/": page(0, *links, *scripted),
            "/robots.txt": Reply("User-agent: *\nDisallow: /private/", headers={}),
            "/behind-login.png": "<p>Sign in</p>",
            "/fine.pdf": IMAGE,  # This server answers 501 to any HEAD.
        }
    )
    problems = server.check()
    assert {p.problem for p in problems} == {"could-not-check"}
    assert len(problems) == len(statuses) + 9
    assert "/private/a.pdf" not in server.asked


def test_a_link_that_only_looks_like_a_button_or_counts_clicks_is_broken(tmp_path):
    links = '<a href="/a" role="button">A</a> <a href="/b" onclick="count(); return true">B</a>'
    problems = from_archive(tmp_path, {"/": page(0, links), "/a": None, "/b": None})
    assert [problem.problem for problem in problems] == ["broken-link"] * 2


def test_a_dead_host_is_broken_unless_it_is_the_site_itself(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        with serving({"/": page(0, a(dead))}) as server:
            sitewalk.crawl(server.url, db=tmp_path / "up", delay=0)
            [problem] = sitewalk.check(db=tmp_path / "up", outside=True, delay=0)
        assert (problem.problem, problem.url) == ("broken-link", dead)
        db = store_site(tmp_path / "down", {dead: page(0, a("/a.pdf"))}, [f"+{dead[7:]}"])
        assert [p.problem for p in sitewalk.check(db=db, delay=0)] == ["could-not-check"]


@pytest.mark.parametrize(("is_online", "verdict"), [(True, "broken"), (False, "unknown")])
def test_an_unknown_name_is_broken_only_if_the_network_works(is_online, verdict):
    detail = "the name b.test was not found"
    fetch = Fetch(url="http://b.test/", outcome=Outcome.UNREACHABLE, detail=detail)
    assert verdict_on(fetch, is_own=False, is_online=is_online) == (verdict, detail)


def test_a_failure_that_has_passed_is_asked_for_again(crawled):
    web = {"/": page(0, a("/flaky")), "/flaky": Reply(status=500)}
    server = crawled(web)
    web["/flaky"] = page(1)
    assert server.check() == []


def test_fragments_are_found_as_a_browser_finds_them(tmp_path):
    good = ["b#é", "b#%C3%A9", "b#named", "b#top", "b#", "b#:~:text=x", "old#named", "/#own"]
    head = '<base href="/docs/">'
    pages = {
        "/": page(0, '<p id="own">', *map(a, [*good, "b#Named", "old#none", "/#none"]), head=head),
        "/docs/b": page(1, '<h2 id="é">É</h2><a name="named"></a>', a("/")),
        "/docs/old": redirect("b"),
    }
    assert brief(from_archive(tmp_path, pages), "http://a.test") == dict.fromkeys(
        ["/docs/b#Named", "/docs/old#none", "/#none"], ("broken-fragment", "/")
    )


def test_addresses_that_no_visitor_can_follow(tmp_path):
    written = ["http://", "file:///C:/plan.doc", "htp://a.test/", "http://me:secret@[x/"]
    problems = from_archive(tmp_path, {"/": page(0, *map(a, [*written, "tel:123", "ftp://a/"]))})
    assert {p.url for p in problems} == {*written[:3], "http://[x/"}
    assert {p.problem for p in problems} == {"broken-link"}


def test_a_mistake_in_the_template_is_one_row(tmp_path):
    paths = ["/", *(f"/{n}/" for n in range(39))]
    footer = f"<footer>{a('/gone')} {a('help.html')} {a('#main')} {a('/')}</footer>"
    pages = {
        path: page(n, footer, a(f"/print/{n}", "Print"), *map(a, paths if n == 0 else []))
        for n, path in enumerate(paths)
    }
    missing = ["/gone", *(f"{p}help.html" for p in paths), *(f"/print/{n}" for n in range(40))]
    problems = from_archive(tmp_path, pages | dict.fromkeys(missing))
    assert all(problem.in_template for problem in problems)
    assert [(group[0].url, len(group[0].found_on), len(group)) for group in grouped(problems)] == [
        ("#main", 40, 1),
        ("help.html", 40, 1),
        ("http://a.test/gone", 40, 1),
        ("http://a.test/print/0", 1, 40),
    ]


def test_an_archive_answers_and_what_it_lacks_is_not_broken(tmp_path):
    style = Reply(
        gzip.compress(b"p{background:url(b.png)}"), 200, CSS | {"content-encoding": "gzip"}
    )
    head = '<link rel="stylesheet" href="/s.css">'
    pages = {"/": page(0, a("/lacking.pdf"), head=head), "/s.css": style, "/b.png": None}
    assert brief(from_archive(tmp_path, pages), "http://a.test") == {
        "/b.png": ("broken-image", "/"),
        "/lacking.pdf": ("could-not-check", "/"),
    }


def test_an_orphan_is_certain_only_after_a_whole_crawl(tmp_path):
    pages = {"/": page(0), "/alone": page(1, a("/"), a("/alone"), a("/next")), "/next": page(2)}
    assert brief(from_archive(tmp_path, pages), "http://a.test") == {"/alone": ("orphan",)}
    [problem] = from_archive(tmp_path, pages, stopped="max-pages")
    assert problem.problem == "could-not-check"


def test_an_index_page_that_the_walk_guessed_is_no_orphan(crawled):
    deep = {f"/a/b/{n}": page(n + 2, a("/")) for n in range(6)}
    indexes = {"/a/": page(20, a("/")), "/a/b/": page(21, a("/"))}
    server = crawled({"/": page(0, *map(a, deep))} | deep | indexes, seed="a/b/0")
    assert {p.url for p in sitewalk.pages(db=server.db)} & {server.origin + p for p in indexes}
    assert server.check() == []


def wiki(form):
    """Each page links to its edit form, and one page's writer linked to a form that is gone."""
    pages = {
        f"/{word(n)}": page(n + 1, a(f"/w?page={word(n)}&action=edit", "Edit")) for n in range(60)
    }
    written = [a(f"/w?page=lost{word(n)}&action=edit", f"the {word(n)} draft") for n in range(12)]
    pages["/"] = page(0, *map(a, pages), *written)
    return lambda path: (
        pages.get(path) or ("lost" not in path and "action=" in path and form(path)) or None
    )


FORM = '<title>Edit</title><form method="post"><textarea name="text"></textarea></form>'


def test_skipped_patterns_are_sampled_and_hide_no_dead_link(crawled, caplog):
    server = crawled(wiki(lambda path: FORM))
    assert server.site.patterns[0].skipped > 50
    assert [p.problem for p in server.check()] == ["broken-link"] * 12
    assert sum("lost" not in path and "action=" in path for path in server.asked) == 3
    assert "of skipped patterns" in caplog.text
    server.check(every_url=True)
    assert sum("action=" in path for path in server.asked) == server.site.patterns[0].skipped


def test_a_broken_sample_has_its_whole_kind_asked_for(crawled):
    server = crawled(wiki(lambda path: FORM))
    server.web = wiki(lambda path: Reply(status=410))
    problems = server.check()
    gone = [p for p in problems if p.detail == "it answered 410"]
    assert len(gone) == sum("lost" not in path and "action=" in path for path in server.asked) > 40


def test_a_button_whose_list_is_empty_is_not_broken(crawled):
    server = crawled(wiki(lambda path: FORM))
    server.web = wiki(lambda path: None)
    problems = server.check()
    assert {p.problem for p in problems if p.text == "Edit"} == {"could-not-check"}
    assert {p.problem for p in problems if p.text != "Edit"} == {"broken-link"}


def test_the_command_prints_each_format_and_fails_only_when_strict(crawled, tmp_path):
    web = {"/": page(0, a("/gone", "=cmd()\x1b[2J"), a("/lost.pdf"), a("/a"))}
    server = crawled(web | {"/a": redirect("/b"), "/b": redirect("/")})
    flags = ["--db", tmp_path / "db", "--delay", 0]
    table = run("check", *flags, "--out", tmp_path / "p.csv")
    assert table.returncode == 0
    assert f"{server.origin}/gone\n  why   it answered 404\n  text  =cmd()[2J\n" in table.stdout
    assert "2 broken, 1 redirect chain, 0 orphans" in table.stdout
    strict = run("check", *flags, "--strict", "--json")
    assert strict.returncode == 1
    assert [row["found_on"] for row in json.loads(strict.stdout)] == [[server.url]] * 3
    printed = run("check", *flags, "--csv").stdout
    assert printed == (tmp_path / "p.csv").read_text()
    assert list(csv.DictReader(io.StringIO(printed)))[1]["text"] == "'=cmd()[2J"

    server.web |= {"/gone": page(1, a("/")), "/lost.pdf": IMAGE}
    sitewalk.crawl(server.url, db=tmp_path / "db", delay=0, refresh=True)
    assert run("check", *flags, "--strict").returncode == 0  # A chain is only a warning.


def test_a_spreadsheet_cell_is_never_too_long():
    pages = [f"http://a.test/a-page-{n}" for n in range(5_000)]
    problem = Problem(problem="broken-link", severity="error", url="x", found_on=pages, detail="")
    cells = [row["found_on"] for row in csv.DictReader(spreadsheet([problem]))]
    assert max(map(len, cells)) < 32_767
    assert " ".join(cells).split() == pages


@pytest.mark.parametrize("seed", range(8))
def test_exactly_the_dead_links_of_a_random_web_are_found(tmp_path, seed):
    rng = random.Random(seed)
    live, dead = [f"/d{n % 3}/{n}" for n in range(12)], [f"/d{n % 3}/x{n}" for n in range(6)]
    links = {path: rng.sample(live + dead, 4) for path in live} | {"/": live}

    def spelt(source, target):
        forms = [target, f"http://a.test{target}", f"//A.test:80{target}#top", f" ..{target} "]
        return rng.choice([*forms, target[4:]] if source[:4] == target[:4] else forms)

    pages = {
        path: page(n, *(a(spelt(path, target), target) for target in links[path]))
        for n, path in enumerate(["/", *live])
    }
    found = brief(from_archive(tmp_path, pages | dict.fromkeys(dead)), "http://a.test")
    holders = {target: sorted(p for p in links if target in links[p]) for target in dead}
    assert found == {url: ("broken-link", *pages) for url, pages in holders.items() if pages}
