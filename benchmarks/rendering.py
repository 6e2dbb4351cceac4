"""Sites that need a browser, and those that must not get one: python -m benchmarks.rendering FOLDER

FOLDER is as for benchmarks.content, with `render` in each `truth.json` that needs a browser. Each
capture is crawled with default flags, from a replay on loopback or with --from-archive directly.

`looking` is the share of the crawl's processor time that goes to looking for what scripts hold.
Run it on one core, as under `taskset -c 0`, or pages are read where it cannot see.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch

import sitewalk
from sitewalk.browser.chromium import Chromium
from sitewalk.crawling.buttons import Buttons
from sitewalk.crawling.rendering.policy import Rendering
from sitewalk.web import responses
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Response

HEADER = "site              needs  stopped       rendered  recall      F1  seconds  looking"


@contextmanager
def proxy_of(warc):
    class Replay(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            found = archive.whole_response(self.path) or Response(self.path, 404, {})
            self.send_response(found.status)
            for name in found.headers.keys() - {"content-length", "transfer-encoding"}:
                self.send_header(name, found.headers[name])
            self.send_header("content-length", str(len(found.body)))
            self.end_headers()
            self.wfile.write(found.body)

        def log_message(self, *_):
            pass

    with Archive([warc]) as archive, ThreadingHTTPServer(("127.0.0.1", 0), Replay) as server:
        server.handle_error = lambda *_: None  # The crawler hangs up on files.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def busy_core():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


@contextmanager
def timing_the_looking():
    seconds = []

    def timed(function):
        def call(*arguments):
            started = time.thread_time()
            try:
                return function(*arguments)
            finally:
                seconds.append(time.thread_time() - started)

        return call

    parts = [(responses, "read_scripts"), (Buttons, "leads_in"), (Rendering, "note")]
    parts += [(Rendering, "is_due"), (Rendering, "asks_again")]
    with ExitStack() as stack:
        for owner, name in parts:
            stack.enter_context(patch.object(owner, name, timed(getattr(owner, name))))
        yield seconds


def measure(folder, given):
    truth, warc = json.loads((folder / "truth.json").read_text()), folder / "pages.warc.gz"
    with ExitStack() as stack:
        db = stack.enter_context(tempfile.TemporaryDirectory())
        tabs = stack.enter_context(
            patch.object(Chromium, "tab", autospec=True, side_effect=Chromium.tab)
        )
        for _ in range(given.busy):
            stack.enter_context(busy_core())
        source = {"archives": warc}
        if not given.from_archive:
            source = {"proxy": stack.enter_context(proxy_of(warc)), "delay": 0}
        looking = stack.enter_context(timing_the_looking())
        started, worked = time.monotonic(), time.process_time()
        site = sitewalk.crawl(truth["seed"], db=db, no_render=given.no_render, **source)
        seconds, share = time.monotonic() - started, sum(looking) / (time.process_time() - worked)
        found = {page.url for page in sitewalk.pages(db=db) if page.kind == "content"}
    found -= set(truth.get("either", ()))
    right = len({truth.get("same", {}).get(url, url) for url in found} & set(truth["content"]))
    recall, f1 = right / len(truth["content"]), 2 * right / (len(found) + len(truth["content"]))
    needs = "yes" if truth.get("render") else "no"
    print(
        f"{folder.name:18}{needs:7}{site.stopped:14}{tabs.call_count:8}{recall:8.3f}{f1:8.3f}"
        f"{seconds:9.1f}{share:9.1%}",
        flush=True,
    )
    for warning in site.warnings if given.warnings else ():
        print("   ", warning)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--from-archive", action="store_true")
    parser.add_argument("--no-render", action="store_true")
    parser.add_argument("--warnings", action="store_true")
    parser.add_argument("--busy", type=int, default=0, metavar="N", help="keep N cores busy")
    given = parser.parse_args()
    print(HEADER)
    for truth in sorted(given.folder.glob("*/truth.json")):
        if truth.parent.name in given.names or not given.names:
            measure(truth.parent, given)


if __name__ == "__main__":
    main()
