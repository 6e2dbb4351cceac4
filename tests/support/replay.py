"""Replays a WACZ in pywb, and looks at pages in Chromium."""

import shutil
import socket
import subprocess
from contextlib import contextmanager
from subprocess import DEVNULL
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.support.kills import wait_until


class View(NamedTuple):
    screenshot: bytes
    requests: int
    missing: list[str]


@contextmanager
def replaying(wacz, folder):
    """Gives what to put before a URL to see it from the archive, with no frame or banner."""
    for words in (["init", "site"], ["add", "--unpack-wacz", "site", wacz]):
        subprocess.run(["wb-manager", *words], cwd=folder, check=True, capture_output=True)
    (folder / "config.yaml").write_text("framed_replay: false")
    (folder / "collections/site/templates/banner.html").touch()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        assert pywb.poll() is None, "pywb has stopped"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["wayback", "--bind", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stdout=DEVNULL, stderr=DEVNULL) as pywb:
        try:
            wait_until(is_listening)
            yield f"http://127.0.0.1:{port}/site/"
        finally:
            pywb.kill()


def shown(urls):
    """Chromium can look up no name, so it reaches only servers on loopback."""
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        return [_view(browser, url) for url in urls]


def _view(browser, url):
    asked, missing = [], []
    with browser.new_page() as tab:
        tab.on("request", lambda request: asked.append(request))
        tab.on("requestfailed", lambda request: missing.append(request.url))
        tab.on("response", lambda answer: answer.status >= 400 and missing.append(answer.url))
        tab.goto(url, wait_until="networkidle")
        return View(tab.screenshot(full_page=True), len(asked), missing)
