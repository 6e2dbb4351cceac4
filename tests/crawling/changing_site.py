"""A site on loopback that can be edited, and can fail in the ways that real ones do."""

import contextlib
import gzip

import sitewalk
from sitewalk.db import open_store
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, redirect, word

MAINTENANCE = html("Back soon", text="We are down for maintenance.")
# No list of phrases has these, so only their behaviour can give them away.
UNKNOWN_NOTICE = html("Tillfälligt stängt", text="Vi är snart tillbaka.")
PROOF_OF_WORK = html(
    "Making sure you're not a bot!",
    text="Your browser is solving a proof-of-work challenge. <script src='/pow.js'></script>",
)
CUT_GZIP = gzip.compress(html("Long", text=" ".join(map(word, range(900)))).encode())[:500]
OUTAGES = {
    "302": lambda path: MAINTENANCE if path == "/down" else redirect("/down", 302),
    "302-unknown": lambda path: UNKNOWN_NOTICE if path == "/down" else redirect("/down", 302),
    "301-unknown": lambda path: UNKNOWN_NOTICE if path == "/down" else redirect("/down"),
    "301-to-501": lambda path: Reply(status=501) if path == "/down" else redirect("/down"),
    "200-unknown": lambda path: UNKNOWN_NOTICE,
    "200-in-the-theme": lambda path: html("Stängt", "/", "/p1", "/p2", text="Snart tillbaka."),
    "200-blank": lambda path: "",
    "200-text": lambda path: Reply("Out of order", headers={"content-type": "text/plain"}),
    "200-waiting-room": lambda path: html("Kö", "/", text=f"Du har plats {len(path)} i kön."),
    "200-cut-gzip": lambda path: Reply(
        iter([CUT_GZIP]), headers=HTML | {"content-encoding": "gzip"}
    ),
    "202-challenge": lambda path: Reply(
        status=202, headers=HTML | {"x-amzn-waf-action": "challenge"}
    ),
    "proof-of-work": lambda path: PROOF_OF_WORK,
    "403": lambda path: Reply(status=403),
    "400": lambda path: Reply(status=400),
    "503-challenge": lambda path: Reply(PROOF_OF_WORK, 503, HTML | {"retry-after": "0"}),
    "500": lambda path: Reply(status=500),
}


class ChangingSite:
    """A tree of pages: `/` is page 0, and each links to its children and home."""

    def __init__(self, size, branching=3):
        self.parents = {n: (n - 1) // branching for n in range(1, size)}
        self.versions = dict.fromkeys(range(size), 0)
        self.deleted = set()
        self.moved = {}
        """For each page at a new path, whether the old one redirects to it."""
        self.outage = None
        self.spares = lambda path: False

    def __call__(self, path):
        if self.outage and path != "/robots.txt" and not self.spares(path):
            return OUTAGES[self.outage](path)
        number = next((n for n in self.versions if self.path(n) == path), None)
        for old, is_redirected in self.moved.items():
            if path == f"/p{old}" and is_redirected:
                return redirect(self.path(old))
        if number is None or number in self.deleted:
            return None
        children = [self.path(n) for n, parent in self.parents.items() if parent == number]
        text = " ".join(word(1000 * number + 20 * self.versions[number] + i) for i in range(20))
        return html(f"About {word(number)}", "/", *children, text=f"<p>{text}</p>")

    def path(self, number):
        return f"/{'q' if number in self.moved else 'p'}{number}" if number else "/"

    def add(self, parent):
        number = len(self.versions)
        self.parents[number], self.versions[number] = parent, 0

    def answering(self):
        return {self.path(number) for number in self.versions.keys() - self.deleted}

    def living(self):
        """The paths that a reader can get to."""
        found = [0]
        for number in found:
            found += [n for n, p in self.parents.items() if p == number and n not in self.deleted]
        return {self.path(number) for number in found}


class Stored:
    """A served site, and the store that it has been crawled into."""

    def __init__(self, server, db):
        self.server, self.site, self.db = server, server.web, db

    def crawl(self, path="/", **options):
        return sitewalk.crawl(self.server.origin + path, db=self.db, delay=0, **options)

    def classify(self, path="/", **options):
        return sitewalk.classify([self.server.origin + path], db=self.db, delay=0, **options)[0]

    def paths(self, urls=None):
        if urls is None:
            urls = [page.url for page in sitewalk.pages(self.server.url, db=self.db)]
        return {url.removeprefix(self.server.origin) for url in urls}

    def texts(self, paths=None):
        with open_store(self.db) as store:
            return [
                p.text
                for p in store.pages(self.server.origin + p for p in sorted(paths or self.paths()))
            ]


@contextlib.contextmanager
def stored_site(size, db, **shape):
    with serving(ChangingSite(size, **shape)) as server:
        stored = Stored(server, db)
        assert stored.crawl().pages == size
        yield stored
