"""Opens reports in a real Chromium that may load nothing but the file."""

import shutil

import pytest

import sitewalk
from tests.support.needs import unavailable

WORST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (e) => getComputedStyle(e).backgroundColor === "rgba(0, 0, 0, 0)"
    ? behind(e.parentElement) : getComputedStyle(e).backgroundColor;
  const written = [...document.querySelectorAll("body *")].filter((e) => e.textContent);
  return Math.min(...written.map((e) => {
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
        if route.request.url.partition("?")[0] == file.as_uri():
            return route.continue_()
        trouble.append(route.request.url)
        return route.abort()

    def open_report(db, all_sites=False, **settings):
        sitewalk.report(out=file, all_sites=all_sites, db=db)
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
