"""`crawl --list` and `related` as a corpus grows: python -m benchmarks.many_sites [PART...]

at-once   30 sites of 40 pages, at 100 ms a response and the default delay, beside one
growth    the time for a site, and the memory, at 100 and at 1,000 sites
related   `related` at 1,000 and at 10,000 sites
"""

import json
import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.lists import Web
from benchmarks.speed.measure import SITEWALK, measure
from tests.support.corpus import corpus, home_of
from tests.support.webs import write_warc


def crawl_list(urls, folder, *flags):
    listed = folder / f"{len(urls)}.txt"
    listed.write_text("\n".join(urls))
    db = folder / f"db-{len(urls)}"
    run = measure(SITEWALK, "crawl", "--list", listed, "--db", db, "--json", *flags)
    pages = sum(site["pages"] for site in json.loads(run.output))
    print(
        f"  {len(urls):,} sites, {pages:,} pages: {run.seconds:.1f} s, "
        f"{run.cpu_seconds:.1f} CPU s, {run.megabytes:.0f} MB",
        flush=True,
    )
    return run


def at_once(folder):
    served = Web(30, pages=40, delay=0.1, silent_every=0)
    one, all_ = (crawl_list(urls, folder) for urls in (served.urls[:1], served.urls))
    print(f"30 sites take {all_.seconds / one.seconds:.2f} times as long as one")


def growth(folder):
    served = Web(1_000, pages=40, delay=0, silent_every=0)
    few, many = (crawl_list(served.urls[:n], folder, "--delay", 0) for n in (100, 1_000))
    print(f"A site takes {many.seconds / few.seconds / 10:.2f} times as long among 1,000")


def related(folder):
    seconds = []
    for size in (1_000, 10_000):
        warc = write_warc(folder / f"{size}.warc", corpus(size, pages=2))
        crawl_list([home_of(n) for n in range(size)], folder, "--from", warc)
        first, again = (
            measure(SITEWALK, "related", home_of(7), "--db", folder / f"db-{size}")
            for _ in range(2)
        )
        print(f"  related: {first.seconds:.1f} s at first, then {again.seconds:.1f} s")
        seconds.append(again.seconds)
    print(f"Ten times the sites take {seconds[1] / seconds[0]:.1f} times as long")


if __name__ == "__main__":
    parts = {"at-once": at_once, "growth": growth, "related": related}
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
