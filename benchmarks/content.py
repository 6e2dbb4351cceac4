"""Content told from junk on real applications: python -m benchmarks.content FOLDER

FOLDER has a folder for each application, with `pages.warc.gz` and a `truth.json` of `seed`,
`content` and perhaps `same`, `either`, `cornerstones` and `documents`. Each capture is replayed
on loopback, at its seed's port unless --any-port is given.
"""

import argparse
import json
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

import sitewalk
from sitewalk.db import open_store
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Response
from sitewalk.web.urls import origin, try_normalize

COLUMNS = ("F1", "fetched", "requests", "corner", "every URL", "requests", "indexable", "cut")
KEPT_HEADERS = ("content-type", "content-encoding", "location", "x-robots-tag")


@contextmanager
def replaying(warc, seed, *, any_port):
    """Yields the list of requests, and the proxy to use if the seed's own port is not taken."""
    asked, lock = [], threading.Lock()

    class Replay(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            url = origin(seed) + self.path.removeprefix(origin(seed))
            with lock:
                asked.append(url)
                found = archive.response(try_normalize(url))
            found = found if isinstance(found, Response) else Response(url, 404, {})
            self.send_response(found.status)
            for name in found.headers.keys() & KEPT_HEADERS:
                self.send_header(name, found.headers[name])
            self.send_header("content-length", str(len(found.body)))
            self.end_headers()
            self.wfile.write(found.body)

        def log_message(self, *_):
            pass

    address = ("127.0.0.1", 0 if any_port else urlsplit(seed).port)
    with (
        Archive([str(warc)]) as archive,
        ThreadingHTTPServer(address, Replay) as server,
    ):
        server.handle_error = lambda *_: None  # The crawler hangs up on files.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield asked, f"http://127.0.0.1:{server.server_port}" if any_port else None
        server.shutdown()


def f1(urls, truth):
    """A second address stands for its page once, and counts as wrong after that."""
    urls = set(urls) - set(truth.get("either", ()))
    right = {truth.get("same", {}).get(url, url) for url in urls} & set(truth["content"])
    return 2 * len(right) / (len(urls) + len(truth["content"]))


def measure(folder, any_port):
    truth = json.loads((folder / "truth.json").read_text())
    true, seed = set(truth["content"]), truth["seed"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        replaying(folder / "pages.warc.gz", seed, any_port=any_port) as (asked, proxy),
    ):

        def crawl(name, **options):
            asked.clear()
            db = Path(scratch, name)
            documents = truth.get("documents", False)
            site = sitewalk.crawl(seed, db=db, delay=0, proxy=proxy, documents=documents, **options)
            return db, site, sitewalk.pages(db=db), len(asked) / len(true)

        _, site, pages, requests = crawl("default")
        fetched = len(true.intersection(asked)) / len(true)
        corners = truth.get("cornerstones")
        db, _, every, all_requests = crawl("every", every_url=True)
        with open_store(db) as store:
            hints = {page.url: page.hints for page in store.pages(page.url for page in every)}
        cut = crawl("cut", max_pages=len(true) // 2)[1]
    return (
        f1((page.url for page in pages if page.kind == "content"), truth),
        fetched,
        requests,
        corners and len(set(corners) & set(site.key_pages)) / len(corners),
        f1(hints, truth),
        all_requests,
        f1((url for url, h in hints.items() if not (h.is_noindex or h.canonical)), truth),
        cut.kinds["content"] / cut.pages,
    )


def show(name, values):
    print(
        f"{name:12}", *(f"{'-' if v is None else format(v, '.3f'):>10}" for v in values), flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--any-port", action="store_true", help="replay as a proxy, on a free port")
    given = parser.parse_args()
    print(" " * 12, *(f"{column:>10}" for column in COLUMNS))
    rows = []
    for truth in sorted(given.folder.glob("*/truth.json")):
        if truth.parent.name in given.names or not given.names:
            rows.append(measure(truth.parent, given.any_port))
            show(truth.parent.name, rows[-1])
    known = ([value for value in column if value is not None] for column in zip(*rows, strict=True))
    show("mean", [mean(column) if column else None for column in known])
    print("cut: the share of content in a crawl that --max-pages stops at half the true pages")


if __name__ == "__main__":
    main()
