"""The report, in a real Chromium that may load nothing but the file."""

import shlex
import shutil
import subprocess

import pytest
from selectolax.lexbor import LexborHTMLParser

import sitewalk
from sitewalk.options import db_flags
from sitewalk.store.model import SkippedPattern
from tests.outputs import faulty
from tests.outputs.faulty import faulty_site
from tests.outputs.sites import rule, star, store_site
from tests.support.commands import BIN, run
from tests.support.prose import article, club, prose
from tests.support.reports import WORST_CONTRAST, texts
from tests.support.server import serving
from tests.support.webs import html, word


def parsed(db, tmp_path):
    return LexborHTMLParser(sitewalk.report(out=tmp_path / "r.html", db=db).read_text("utf-8"))


def test_the_report_states_the_findings(lab, visit):
    page = visit(lab.db)
    assert texts(page, "h1") == ["The Lab"]
    assert texts(page, ".figure") == ["1", "7", "Not named", "3"]
    assert texts(page, "#scope b") == ["docs.lab.test/", "uni.test/lab/", "uni.test/lab/it's-old/"]
    assert texts(page, ".inside b") == ["The whole site", "People"]
    assert texts(page, "#neighbours li") == [
        "uni.test/ It was judged so 1 link",
        "uni.test/lab/it's-old/ It was judged so 1 link",
        "far.test/ It is on another host; no page of it was read 1 link",
    ]
    key_pages = [link.get_attribute("href") for link in page.locator("#key-pages a").all()]
    assert key_pages == [each.url for each in sitewalk.key_pages(db=lab.db)]
    assert texts(page, "#health .finding") == [
        "uni.test/lab/gone It answered 404. Its text is “more”. "
        "On uni.test/lab/On uni.test/lab/people/"
    ]
    assert texts(page, "#health .command code")[0].startswith(
        f"sitewalk check {lab.home} --outside --db"
    )
    assert texts(page, "h2")[:3] == ["To mend", "Worth a look", "Map"]
    trap, refused = texts(page, "#limits li")
    assert trap == "A <calendar> has no end."
    assert refused.startswith("uni.test/lab/private")


def test_the_table_is_searched_and_filtered_and_its_text_stays_text(lab, visit):
    page = visit(lab.db)
    assert texts(page, "#found .side").count("In") == len(lab.members)
    page.get_by_label("Search", exact=True).fill("CAFE people")
    assert texts(page, "#found .title") == ["Café"]
    page.get_by_label("Search", exact=True).fill("</script>")
    assert texts(page, "#found .title") == [lab.odd_title]
    assert page.locator("#found a").get_attribute("href") == lab.odd_url
    assert page.locator("img").count() == 0
    page.locator(".inside .node").nth(1).press("Enter")
    assert sorted(texts(page, "#found .title")) == ["Café", "People"]
    page.get_by_role("button", name="Clear all").click()
    page.locator("[name=show]").select_option("out")
    assert texts(page, "#found .side") == ["Out", "Out"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_with_enough_contrast(lab, visit, scheme):
    page = visit(lab.db, color_scheme=scheme, viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate(WORST_CONTRAST) >= 4.5
    for link in page.locator("a[href^='#']").all():
        assert page.locator(link.get_attribute("href")).count() == 1


def test_a_large_site_draws_a_few_sections_and_rows(tmp_path, visit):
    urls = [f"http://a.test/{word(n % 30)}/{word(n % 7)}/{n}" for n in range(600)]
    page = visit(store_site(tmp_path / "db", star("http://a.test/", *urls), ["+a.test/"]))
    sizes = [int(text.split()[0]) for text in texts(page, ".inside .node span")]
    assert (len(sizes), sizes[0]) == (16, 601)
    assert texts(page, "#count") == ["Showing 20 of 601"]
    page.get_by_role("button", name="Show more").press("Enter")
    assert len(texts(page, "#found tr")) == 220
    assert page.locator("#found a").nth(20).evaluate("link => link === document.activeElement")


def test_each_section_lists_as_many_pages_as_it_counts(tmp_path, visit):
    sizes = {"docs": 57, "docs/api": 40, "docs/api/old": 23, "news": 30}
    urls = [f"http://a.test/{name}/{n}" for name, size in sizes.items() for n in range(size)]
    page = visit(store_site(tmp_path / "db", star("http://a.test/", *urls), ["+a.test/"]))
    assert "includes the sections below it" in texts(page, "#map .lead")[0]
    counted, listed = [], []
    for node in page.locator(".inside .node").all():
        counted.append(node.locator("span").text_content().split()[0])
        node.press("Enter")
        listed.append(texts(page, "#count")[0].split()[-1])
    assert counted == listed == ["151", "120", "63", "23", "30"]


def test_filters_combine_are_shown_and_cleared_and_survive_a_reload(lab, visit):
    page = visit(lab.db)
    page.locator(".inside .node").nth(1).press("Enter")
    page.locator("[name=show]").select_option("in")
    page.get_by_label("Search", exact=True).fill("dead end")
    page.reload()
    assert texts(page, "#count") == ["Nothing matches."]
    assert texts(page, ".chip") == [
        "Search: dead end ×",
        "Show: Pages in the site ×",
        "Section: People ×",
    ]
    page.get_by_role("button", name="Remove Section").press("Enter")
    assert (texts(page, "#found .title"), texts(page, "#count")) == (
        ["Dead end"],
        ["Showing 1 of 1"],
    )
    page.get_by_role("button", name="Clear all").click()
    page.reload()
    assert texts(page, ".chip") == []


def test_search_finds_what_people_type_and_urls_that_are_no_pages(tmp_path, visit):
    web = {"http://a.test/": html("Ann’s boat – a diary", "/gone"), "http://a.test/gone": None}
    page = visit(store_site(tmp_path / "db", web, ["+a.test/"]))
    for typed, state in (("ann's boat - a", "In"), ("a.test/gone", "Broken")):
        page.locator("#words").fill(typed)
        assert texts(page, "#found .side") == [state]


def test_changes_show_their_words_moves_and_dates(tmp_path, visit):
    with serving(club(4)) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
        first = prose(1).split()[0]
        server.web["/a1"] = article(1).replace(first, "&lt;img src=x onerror=alert(1)&gt;")
        server.web["/b2"] = server.web.pop("/a2")
        server.web["/"] = server.web["/"].replace("/a2", "/b2")
        sitewalk.crawl(server.url, db=tmp_path, delay=0, refresh=True)
    page = visit(tmp_path)
    assert (texts(page, "#changes del"), texts(page, "#changes ins")) == (
        [first],
        ["<img src=x onerror=alert(1)>"],
    )
    assert (
        texts(page, "#changes .move")
        == texts(page, "#health .move")
        == [f"{server.host}/a2 → {server.host}/b2"]
    )
    assert page.locator("#changes .dates").first.locator("time").count() == 2


def test_problems_are_read_by_target_or_by_page(lab, visit):
    page = visit(lab.db)
    assert not page.locator(".by-page").is_visible()
    page.get_by_label("By page").check()
    assert not page.locator(".by-target").is_visible()
    assert sorted(texts(page, ".by-page .title:visible")) == ["People", "The Lab"]


def test_a_phone_shows_how_many_neighbours_the_map_leaves_out(tmp_path, visit):
    web = {"http://a.test/": html("Home", *(f"http://b{n}.test/" for n in range(40)))}
    db = store_site(tmp_path / "db", web, ["+a.test/"])
    count = visit(db, viewport={"width": 320, "height": 640}).get_by_text("8 of 40")
    box = count.bounding_box()
    assert box["x"] + box["width"] <= 320


@pytest.mark.parametrize("holders", [40, 70])
def test_every_page_that_holds_a_broken_link_can_be_seen(tmp_path, visit, holders):
    urls = [f"http://a.test/{n}" for n in range(100)]
    web = star("http://a.test/", *urls) | {"http://a.test/gone": None}
    web |= {url: html(f"Page {url}", "/", "/gone") for url in urls[:holders]}
    page = visit(store_site(tmp_path / "db", web, ["+a.test/"]))
    page.get_by_text(f"{holders} pages that hold it").press("Enter")
    if holders > 50:
        page.get_by_role("button", name="Show more").click()
    links = page.locator("#found a.title" if holders > 50 else ".holders a:visible").all()
    assert {link.get_attribute("href") for link in links} == set(urls[:holders])


def test_it_shows_the_last_check_until_the_site_changes(db, tmp_path):
    def found():
        return {node.text().partition("/")[2] for node in parsed(db, tmp_path).css(".finding b")}

    with serving({"/": "<p>Elsewhere</p>"}) as other, serving(faulty_site(other.origin)) as server:
        sitewalk.crawl(server.url, db=db, delay=0)
        assert {"gone", "old", "crash", "hop1", "two#nowhere"} <= found()
        assert "lost.pdf" not in found()
        problems = sitewalk.check(db=db, delay=0, outside=True)
        server.log.clear()
        assert found() == {p.url.split("/", 3)[3] for p in problems if p.found_on}
        assert {"lost.pdf", "lost.png", "dead"} <= found()
        assert not server.log
        sitewalk.exclude(f"{server.origin}/one", db=db)
        assert "lost.pdf" not in found() and {"lost.css", "lost.js", "dead"} <= found()
        assert "your rule" in parsed(db, tmp_path).css_first("#scope li").text()

        server.web["/two"] = faulty.page(7, faulty.a("/"))
        sitewalk.crawl(server.url, db=db, delay=0, refresh=True)
    report = parsed(db, tmp_path)
    assert [node.text() for node in report.css("#changes h3")] == ["Changed 1"]
    assert report.css_first("#changes a").attrs["href"] == f"{server.origin}/two"


def test_pages_that_links_miss_are_told_apart(tmp_path):
    links = {"": ["/end"], "end": [], "alone": ["/", "/island"], "island": ["/"]}
    web = {
        f"http://a.test/{path}": faulty.page(n, *map(faulty.a, targets))
        for n, (path, targets) in enumerate(links.items())
    }
    report = parsed(store_site(tmp_path / "db", web, ["+a.test/"]), tmp_path)
    assert [node.text().strip() for node in report.css("#health h3, #health span.url")] == [
        "Broken 0",
        *("Orphans 1", "a.test/alone"),
        *("Not reachable from home 1", "a.test/island"),
        *("No way back home 1", "a.test/end"),
    ]


def test_kinds_list_their_pages_and_patterns_have_their_command(tmp_path, visit):
    pattern = SkippedPattern(
        pattern="a.test/?x=<b>*", kind="copy", fetched=3, skipped=9, reason="So"
    )
    web = {"http://a.test/": faulty.page(0, faulty.a("/1"), faulty.a("/1?print=1"))}
    web |= dict.fromkeys(["http://a.test/1", "http://a.test/1?print=1"], faulty.page(1))
    page = visit(store_site(tmp_path / "db", web, ["+a.test/"], patterns=(pattern,)))
    assert texts(page, "#kinds .score") == ["2", "0", "1", "0"]
    assert shlex.split(texts(page, "#kinds code")[0])[:3] == [
        "sitewalk",
        "include",
        pattern.pattern,
    ]
    page.locator("#kinds").get_by_role("link", name="Copy").click()
    assert texts(page, "#found .url") == ["a.test/1?print=1"]


def test_each_suggested_command_overturns_its_decision_in_a_shell(lab, tmp_path):
    db = shutil.copytree(lab.db, tmp_path / "a $store's name")
    done = run("report", "--out", tmp_path / "r.html", "--db", db)
    assert done.returncode == 0, done.stderr
    report = LexborHTMLParser((tmp_path / "r.html").read_text("utf-8"))
    commands = [code.text() for code in report.css("#doubts code")]
    assert [shlex.split(command)[1] for command in commands] == ["include", "exclude"]
    for command in commands:
        subprocess.run(f"{shlex.quote(str(BIN))}/{command}", shell=True, check=True)
    members = {page.url for page in sitewalk.pages(db=db)}
    assert members ^ set(lab.members) == {lab.others[0], "https://docs.lab.test/"}
    assert not parsed(db, tmp_path).css("#doubts code")


def test_commands_name_the_store_only_if_needed(monkeypatch):
    monkeypatch.delenv("SITEWALK_DB", raising=False)
    assert db_flags(None) == []
    monkeypatch.setenv("SITEWALK_DB", "elsewhere")
    assert db_flags(None) == ["--db", "elsewhere"]
    assert db_flags("sitewalk-data") == ["--db", "sitewalk-data"]


def test_a_walk_without_rules_doubts_single_pages(tmp_path):
    web = star("http://a.test/", "http://a.test/index.php", "http://a.test/b", "http://b.test/")
    db = store_site(tmp_path / "db", web, [rule("+a.test/", 0.5)], keep_rules=False, walk="rw")
    commands = [code.text().split()[1:3] for code in parsed(db, tmp_path).css("#doubts code")]
    # Excluding /index.php would exclude home.
    assert commands == [["exclude", "a.test/b"], ["include", "b.test/"]]


def test_a_site_of_one_untitled_page_cut_short(db, tmp_path):
    store_site(db, {"http://a.test/": "<p>Hello</p>"}, ["+a.test/"], stopped="max-time")
    report = parsed(db, tmp_path)
    assert report.css_first("h1").text() == "a.test/"
    assert "--max-time" in report.css_first(".notice").text()
