"""Does in a real Chromium what a user of `sitewalk browse` does."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec
from urllib.parse import urlsplit

from tests.support.needs import unavailable


@contextmanager
def drawn(link, password):
    """Yields the page once it shows nodes, and the requests to other hosts, which were refused."""
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not (chromium and find_spec("playwright")):
        unavailable("Chromium or Playwright is not installed")
    from playwright.sync_api import sync_playwright

    refused = []

    def only_the_server(route):
        if urlsplit(route.request.url).hostname == urlsplit(link).hostname:
            route.continue_()
        else:
            refused.append(route.request.url)
            route.abort()

    no_lookups = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {urlsplit(link).hostname}"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=[no_lookups]) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(120_000)
        page.route("**/*", only_the_server)
        page.goto(link)
        page.get_by_test_id("password").fill(password)
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected as user").first.wait_for()
        page.get_by_test_id("editor-Run").click()
        page.locator("svg g.node").first.wait_for()
        yield page, refused


def drop_file(page, path):
    dropped = page.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [path.name, path.read_text(encoding="utf-8")],
    )
    for event in ("dragenter", "drop"):
        page.locator("svg g.node").first.dispatch_event(event, {"dataTransfer": dropped})
