"""Crawls of Debian's manuals from a loopback server, beside other crawlers."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.speed.measure import Run, crawl, measure, side_by_side

HERE = Path(__file__).parent
PYTHON_MANUAL = Path("/usr/share/doc/python3.11/html")
POSTGRESQL_MANUAL = Path("/usr/share/doc/postgresql-doc-15/html")


def python_manual(folder: Path) -> None:
    with served(PYTHON_MANUAL) as url:
        compare(url, folder, rounds=1, with_others=True)


def postgresql_manual(folder: Path) -> None:
    with served(POSTGRESQL_MANUAL) as url:
        compare(url, folder, with_others=True)


def slow_server(folder: Path) -> None:
    with served(POSTGRESQL_MANUAL, delay=0.1) as url:
        compare(url, folder)


def compare(url: str, folder: Path, *, rounds: int = 3, with_others: bool = False) -> None:
    contenders = {
        "sitewalk": lambda: crawl(url, folder / "store", "--delay", 0),
        "Scrapy CrawlSpider": lambda: spider(sys.executable, "stock_scrapy.py", url, folder),
    }
    if with_others and shutil.which("wget"):
        contenders["wget -r"] = lambda: wget(url, folder / "mirror")
    # Crawlee has its own environment, so that its pins need not agree with ours.
    if with_others and (python := os.environ.get("CRAWLEE_PYTHON")):
        contenders["Crawlee"] = lambda: spider(python, "stock_crawlee.py", url, folder)
    runs = side_by_side(contenders, rounds)
    for name in list(runs)[1:]:
        print(
            f"  sitewalk has {runs['sitewalk'].rate / runs[name].rate:.2f} times the rate of {name}"
        )


def spider(python: str, script: str, url: str, folder: Path) -> Run:
    pages = folder / "pages.jsonl"
    run = measure(python, "-P", HERE / script, url, pages, cwd=folder)
    return run._replace(items=len(pages.read_bytes().splitlines()))


def wget(url: str, mirror: Path) -> Run:
    shutil.rmtree(mirror, ignore_errors=True)
    run = measure("wget", "-q", "--no-proxy", "-r", "-l", "inf", "-P", mirror, url, statuses=(0, 8))
    return run._replace(items=len(list(mirror.rglob("*.html"))))


def installed(manual: Path) -> Path:
    if not manual.is_dir():
        raise SystemExit(f"{manual} is missing: apt-get install python3.11-doc postgresql-doc-15")
    return manual


@contextmanager
def served(manual: Path, delay: float = 0) -> Iterator[str]:
    command = [sys.executable, HERE / "server.py", installed(manual), str(delay)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()
