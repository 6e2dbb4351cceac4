"""Neo4j beside the embedded store, and its component beside loading the links into Python.

    python -m benchmarks.neo4j [crawl] [watching] [component] [--pages N]

It starts a server of its own in a temporary folder. The targets are by the clock, since the work
is shared between two processes, so run it on a quiet machine.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from benchmarks import sites
from sitewalk.db import open_store
from sitewalk.neo4j_server.processes import process_of
from sitewalk.store.batches import batched
from sitewalk.store.model import Decision, StoredSite
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import PARSER, Page
from tests.support.neo4j import local_server
from tests.support.server import serving

ARCHIVE_PAGES = 2_000
# Java goes on compiling the server's hot code for the first few crawls.
WARM_UPS, ROUNDS = 4, 3
MENU, SCATTERED = 10, 40


def timed(work, *arguments, **keywords):
    started = time.perf_counter()
    result = work(*arguments, **keywords)
    return time.perf_counter() - started, result


def crawl(server, folder):
    """Whole commands, in turn. Each round has a new host, so that nothing is stored already."""
    java = process_of(server.home)

    def cpu_seconds(db):
        ours = os.times().children_user + os.times().children_system
        return ours + (sum(java.cpu_times()[:2]) if db == server.uri else 0)

    def run(origin, warc, db):
        command = [sys.executable, "-m", "sitewalk", "crawl", origin, "--from", warc, "--db", db]
        before = cpu_seconds(db)
        clock, said = timed(subprocess.check_output, [*command, "--json"], stderr=subprocess.PIPE)
        return clock, cpu_seconds(db) - before, json.loads(said)

    line = "embedded {:.1f} s, Neo4j {:.1f} s: {:.2f} times; in CPU time with the server's, {:.2f}"
    rounds = []
    for number in range(WARM_UPS + ROUNDS):
        origin = f"http://round{number}.test"
        warc = sites.write_warc(folder / f"{number}.warc.gz", sites.site(origin, ARCHIVE_PAGES))
        clock, cpu, site = run(origin, warc, folder / f"store{number}")
        server_clock, server_cpu, server_site = run(origin, warc, server.uri)
        assert site == server_site and site["pages"] == ARCHIVE_PAGES
        rounds.append((clock, server_clock, server_clock / clock, server_cpu / cpu))
        print(f"  {line.format(*rounds[-1])}", flush=True)
    medians = map(statistics.median, zip(*rounds[WARM_UPS:], strict=True))
    print(f"Crawl, median once warm: {line.format(*medians)}")


def watching(server):
    """A live crawl whose graph grows as it runs, beside one whose graph is written at the end."""
    unwatched = "from sitewalk.store.neo4j import Neo4jStore; Neo4jStore.preview = lambda *_: None"
    pages = {sites.path_of_page(n): sites.page(n, ARCHIVE_PAGES) for n in range(ARCHIVE_PAGES)}

    def run(setup):
        with serving(pages) as site:
            program = f"{setup}; from sitewalk.cli import main; main()"
            words = ["crawl", site.url, "--delay", "0", "--db", server.uri, "--json"]
            command = [sys.executable, "-c", program, *words]
            return timed(subprocess.check_output, command, stderr=subprocess.PIPE)[0]

    ratios = []
    for _ in range(1 + ROUNDS):
        at_the_end, live = run(unwatched), run("pass")
        ratios.append(live / at_the_end)
        print(f"  at the end {at_the_end:.1f} s, live {live:.1f} s: {ratios[-1]:.2f}", flush=True)
    print(f"Live graph, median once warm: {statistics.median(ratios[1:]):.2f} times as long")


def made_up_links(pages):
    """A menu and random links. Of each 100 pages, one is a dead end and one is never linked to."""
    scattered = np.random.default_rng(0).integers(0, pages, (pages, SCATTERED))
    scattered[scattered % 100 == 50] -= 1
    rows = np.hstack([np.tile(np.arange(MENU), (pages, 1)), scattered])
    sources = np.repeat(np.arange(pages), MENU + SCATTERED)
    kept = (sources % 100 != 99) & (sources != rows.ravel())
    return csr_array((np.ones(kept.sum()), (sources[kept], rows.ravel()[kept])), (pages, pages))


def component(uri, pages):
    links = made_up_links(pages)
    urls = [f"http://large{pages}.test/page/{number}" for number in range(pages)]

    def answer(number):
        targets = links.indices[links.indptr[number] : links.indptr[number + 1]]
        anchors = {urls[target]: f"Page {target}" for target in targets}
        page = Page(
            url=urls[number],
            parser=PARSER,
            digest=str(number),
            title=f"Page {number}",
            links=anchors,
        )
        return Fetch(url=page.url, outcome=Outcome.PAGE, page=page), b""

    site = StoredSite(home=urls[0], seeds=(urls[0],), pages=pages)
    decisions = [Decision(url=url, outcome=Outcome.PAGE, in_site=True) for url in urls]
    _, labels = connected_components(links, connection="strong")
    expected = sorted(urls[number] for number in np.flatnonzero(labels == labels[0]))
    with open_store(uri, "create") as store:
        for numbers in batched(range(pages), 500):
            store.save_fetches([answer(number) for number in numbers])
        saving, _ = timed(store.save_site, site, decisions)
        print(f"Stored {pages:,} pages and {links.nnz:,} links in {saving:.0f} s", flush=True)
        for _ in range(2):
            finding, found = timed(store.component, site.home)
            loading, loaded = timed(lambda: sum(len(to) for _, to in store.links(site.home)))
            assert found == expected and loaded == links.nnz
            print(
                f"Component of {len(found):,} pages, equal to SciPy's: {finding:.1f} s; "
                f"loading the links {loading:.1f} s: {finding / loading:.2f}",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["crawl", "watching", "component"])
    parser.add_argument("--pages", type=int, default=100_000, help="for the component")
    asked = parser.parse_args()
    for name in ("NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder, local_server(Path(folder, "neo4j")) as server:
        if "crawl" in asked.parts:
            crawl(server, Path(folder))
        if "watching" in asked.parts:
            watching(server)
        if "component" in asked.parts:
            component(server.uri, asked.pages)


if __name__ == "__main__":
    main()
