"""Replays a collection in pywb, and looks at pages in Chromium."""

import shutil
import socket
import subprocess
from contextlib import contextmanager
from subprocess import DEVNULL
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.support.kills import wait_until
from tests.support.needs import unavailable


class View(NamedTuple):
    screenshot: bytes
    missing: list[str]


def needs_replay_programs():
    if not all(map(shutil.which, ("wacz", "wayback", "chromium"))):
        unavailable("wacz, pywb or Chromium is not installed")


@contextmanager
def replaying(wayback, folder, collection):
    """Gives what to put before a URL to see it from the archive, with no frame or banner."""
    (folder / "config.yaml").write_text("framed_replay: false")
    (folder / "collections" / collection / "templates/banner.html").touch()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        assert pywb.poll() is None, "pywb has stopped"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [*wayback, "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stdout=DEVNULL, stderr=DEVNULL) as pywb:
        try:
            wait_until(is_listening)
            yield f"http://127.0.0.1:{port}/{collection}/"
        finally:
            pywb.kill()


def shown(urls):
    """Chromium can look up no name, so it reaches only servers on loopback."""
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        return [_view(browser, url) for url in urls]


def _view(browser, url):
    missing = []
    with browser.new_page() as tab:
        tab.on("requestfailed", lambda request: missing.append(request.url))
        tab.on("response", lambda answer: answer.status >= 400 and missing.append(answer.url))
        tab.goto(url, wait_until="networkidle")
        return View(tab.screenshot(full_page=True), missing)
