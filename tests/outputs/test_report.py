"""The report, in a real Chromium that may load nothing but the file."""

import shlex
import shutil
import subprocess

import pytest
from selectolax.lexbor import LexborHTMLParser

import sitewalk
from sitewalk.api.outputs import _db_flags
from tests.outputs.sites import rule, star, store_site
from tests.support.commands import BIN, run
from tests.support.needs import unavailable

WORST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (e) => getComputedStyle(e).backgroundColor === "rgba(0, 0, 0, 0)"
    ? behind(e.parentElement) : getComputedStyle(e).backgroundColor;
  return Math.min(...[...document.querySelectorAll("body *")].map((e) => {
    const ratio = light(getComputedStyle(e).color) / light(behind(e));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        unavailable("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a store's report. Any other request, error or dialog fails the test."""
    trouble, file = [], tmp_path / "report.html"

    def only_the_file(route):
        if route.request.url == file.as_uri():
            return route.continue_()
        trouble.append(route.request.url)
        return route.abort()

    def open_report(db, **settings):
        sitewalk.report(out=file, db=db)
        page = browser.new_page(**settings)
        page.route("**/*", only_the_file)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.goto(file.as_uri())
        return page

    yield open_report
    for context in browser.contexts:
        context.close()
    assert trouble == []


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def parsed(db, tmp_path):
    return LexborHTMLParser(sitewalk.report(out=tmp_path / "r.html", db=db).read_text("utf-8"))


def test_the_report_states_the_findings(lab, visit):
    page = visit(lab.db)
    assert texts(page, "h1") == ["The Lab"]
    assert texts(page, ".figure") == ["7", "Not named", "3", "1"]
    assert texts(page, "#scope b") == ["docs.lab.test/", "uni.test/lab/", "uni.test/lab/it's-old/"]
    assert texts(page, ".inside b") == ["uni.test/lab/", "people/", "docs.lab.test/"]
    assert texts(page, "#neighbours li") == [
        "uni.test/ It was judged so 1 link",
        "uni.test/lab/it's-old/ It was judged so 1 link",
        "far.test/ It is on another host; no page of it was read 1 link",
    ]
    assert texts(page, "#key-pages .title") == [
        ranked.title.rstrip("\u202e") for ranked in sitewalk.rank(db=lab.db)
    ]
    broken, dead_end, orphan = texts(page, "#health li")
    assert broken.startswith("uni.test/lab/gone It answered 404")
    assert broken.endswith("uni.test/lab/, uni.test/lab/people/ on 2 pages")
    assert (dead_end, orphan) == ("Dead end uni.test/lab/end", "Alone uni.test/lab/alone")
    trap, refused = texts(page, "#limits li")
    assert trap == "A <calendar> has no end."
    assert refused.startswith("uni.test/lab/private")


def test_the_table_is_searched_and_filtered_and_its_text_stays_text(lab, visit):
    page = visit(lab.db)
    assert len(texts(page, "#found tr")) == len(lab.members)
    page.get_by_label("Search").fill("CAFE people")
    assert texts(page, "#found .title") == ["Café"]
    page.get_by_label("Search").fill("</script>")
    assert texts(page, "#found .title") == [lab.odd_title]
    assert page.locator("#found a").get_attribute("href") == lab.odd_url
    assert page.locator("img").count() == 0
    page.locator(".inside .node").nth(1).press("Enter")
    assert sorted(texts(page, "#found .title")) == ["Café", "People"]
    page.locator("#part").select_option("out")
    assert texts(page, "#found .side") == ["Out", "Out"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_with_enough_contrast(lab, visit, scheme):
    page = visit(lab.db, color_scheme=scheme, viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate(WORST_CONTRAST) >= 4.5
    for link in page.locator("a[href^='#']").all():
        assert page.locator(link.get_attribute("href")).count() == 1


def test_a_large_site_draws_a_few_sections_and_rows(tmp_path, visit):
    urls = [f"http://a.test/{n % 30}/{n % 7}/{n}" for n in range(600)]
    page = visit(store_site(tmp_path / "db", star("http://a.test/", *urls), ["+a.test/"]))
    sizes = [int(text.split()[0]) for text in texts(page, ".inside .node span")]
    assert (len(sizes), sum(sizes)) == (12, 601)
    assert texts(page, "#count") == ["Showing 20 of 601"]
    page.get_by_role("button", name="Show more").click()
    assert len(texts(page, "#found tr")) == 220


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


def test_commands_name_the_store_only_if_needed_and_never_a_password(monkeypatch):
    monkeypatch.delenv("SITEWALK_DB", raising=False)
    assert _db_flags(None) == []
    assert _db_flags("neo4j://me:p@ss@db.test:7687") == ["--db", "neo4j://db.test:7687"]
    monkeypatch.setenv("SITEWALK_DB", "elsewhere")
    assert _db_flags(None) == ["--db", "elsewhere"]
    assert _db_flags("sitewalk-data") == ["--db", "sitewalk-data"]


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
