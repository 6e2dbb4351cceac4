"""Work on archives of made-up sites, beside less of the same work."""

import os
import random
import shutil
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from benchmarks.sites import site, write_warc
from benchmarks.speed.live import POSTGRESQL_MANUAL, PYTHON_MANUAL, installed
from benchmarks.speed.measure import SITEWALK, Run, crawl, measure, side_by_side
from tests.support.neo4j import local_server
from tests.support.topics import TOPICS, prose
from tests.support.webs import html

ORIGIN = "http://large.test"
READ_AND_PARSE = """
import sys
from fastwarc.warc import ArchiveIterator, WarcRecordType
from sitewalk.web.html import parse_page

for record in ArchiveIterator(open(sys.argv[1], "rb"), WarcRecordType.response):
    parse_page(record.headers["WARC-Target-URI"], record.reader.read())
"""


def archive(folder: Path) -> None:
    compare_with_parsing(folder, dict(site(ORIGIN, 10_000)))


def archive_of_manuals(folder: Path) -> None:
    """Real pages: six copies of each of two manuals, as a site keeps its versions."""
    pages, fronts = {}, []
    for number, manual in enumerate([PYTHON_MANUAL, POSTGRESQL_MANUAL] * 6):
        root = f"{ORIGIN}/docs/{number}.0/"
        fronts.append(f'<a href="{root}index.html">{number}</a>')
        for path in sorted(installed(manual).rglob("*.html")):
            pages[f"{root}{path.relative_to(manual)}"] = path.read_bytes()
    compare_with_parsing(folder, pages | {f"{ORIGIN}/": "".join(fronts)})


def compare_with_parsing(folder: Path, pages: Mapping[str, str | bytes]) -> None:
    warc = write_warc(folder / "site.warc.gz", pages.items())
    ours, bare = side_by_side(
        {
            "sitewalk": lambda: crawl_archive(warc, folder / "store"),
            "reading and parsing": lambda: measure(
                sys.executable, "-c", READ_AND_PARSE, warc
            )._replace(items=len(pages)),
        }
    ).values()
    print(f"  sitewalk takes {ours.seconds / bare.seconds:.2f} times as long")


def large_site(folder: Path) -> None:
    compare_sizes(folder, lambda: folder / "store")
    print(f"  the larger store takes {megabytes_in(folder / 'store'):.0f} MB of disk")


def large_site_in_neo4j(folder: Path) -> None:
    with local_server(folder / "neo4j") as server:
        os.environ["NEO4J_PASSWORD"] = server.password
        crawl_archive(write_warc(folder / "warm.warc.gz", site(ORIGIN, 1_000)), server.uri)
        compare_sizes(folder, lambda: server.clear() or server.uri)


def compare_sizes(folder: Path, empty_store: Callable[[], Path | str]) -> None:
    warcs = {n: write_warc(folder / f"{n}.warc.gz", site(ORIGIN, n)) for n in (10_000, 100_000)}
    small, large = side_by_side(
        {f"{n:,} pages": lambda n=n: crawl_archive(warcs[n], empty_store()) for n in warcs}, 1
    ).values()
    print(f"  a page of the larger site takes {small.rate / large.rate:.2f} times as long")


def many_sites(folder: Path) -> None:
    def classify(count: int) -> Run:
        warc, urls = folder / f"{count}.warc.gz", folder / "urls.txt"
        urls.write_text("\n".join(small_sites(warc, count)))
        shutil.rmtree(folder / "store", ignore_errors=True)
        flags = ["--from", warc, "--out", folder / f"{count}.csv", "--db", folder / "store"]
        return measure(SITEWALK, "classify", "--list", urls, *flags)._replace(items=count)

    few, many = side_by_side(
        {f"{n:,} sites": lambda n=n: classify(n) for n in (500, 5_000)}, 1
    ).values()
    print(f"  a site of the longer list takes {few.rate / many.rate:.2f} times as long")
    print(f"  the longer list takes {many.megabytes / few.megabytes:.2f} times the memory")
    print(f"  its store takes {megabytes_in(folder / 'store'):.0f} MB of disk")


def small_sites(warc: Path, count: int) -> list[str]:
    """Each has a host of its own and five pages of 400 English words."""
    origins = [f"http://site{n}.test" for n in range(count)]
    rng, paths = random.Random(0), ["/", "/about", "/news", "/people", "/contact"]
    pages = (
        (origin + path, html(path, *paths, text=prose(TOPICS[n % 3], rng, length=400)))
        for n, origin in enumerate(origins)
        for path in paths
    )
    write_warc(warc, pages)
    return origins


def help_text(folder: Path) -> None:
    ours, bare = side_by_side(
        {
            "sitewalk --help": lambda: measure(SITEWALK, "--help"),
            "import typer, rich": lambda: measure(sys.executable, "-c", "import typer, rich"),
        },
        rounds=21,
    ).values()
    print(f"  sitewalk takes {ours.seconds / bare.seconds:.2f} times as long")


def crawl_archive(warc: Path, db: Path | str) -> Run:
    return crawl(ORIGIN, db, "--from", warc, "--max-pages", 1_000_000)


def megabytes_in(store: Path) -> float:
    return sum(path.stat().st_size for path in store.iterdir()) / 2**20
