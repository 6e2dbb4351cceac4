"""However a crawl is stopped, the same command finishes it with the same result."""

import gzip
import json
import random
import resource
import signal
import subprocess
import time
from io import BytesIO

import pytest
from fastwarc.warc import ArchiveIterator

import sitewalk
from benchmarks.sites import page, path_of_page
from sitewalk.web.archives import Archive
from tests.support.commands import BIN, ROOT
from tests.support.kills import result_of, start_crawl, wait_until
from tests.support.server import serving
from tests.support.webs import Reply, html

PAGES = 100


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    pages = {path_of_page(n): page(n, PAGES, paragraphs=8) for n in range(PAGES)}
    db = tmp_path_factory.mktemp("unbroken")
    with serving(lambda path: time.sleep(0.05) or pages.get(path)) as server:
        sitewalk.crawl(server.url, db=db, delay=0)
        yield server, result_of(db)


@pytest.fixture
def server(unbroken):
    unbroken[0].log.clear()
    return unbroken[0]


def finishes_the_same(unbroken, db):
    server, expected = unbroken
    sitewalk.crawl(server.url, db=db, delay=0)
    return result_of(db) == expected


def test_after_sigkill(unbroken, server, db):
    for requests in (50, PAGES):
        with start_crawl(server.url, db, "--concurrency", "2") as crawl:
            wait_until(lambda requests=requests: len(server.asked) >= requests)
            crawl.kill()
    assert finishes_the_same(unbroken, db)
    assert len(server.log) - len(server.asked) <= 30


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_after_ctrl_c(unbroken, server, tmp_path, number):
    with start_crawl(server.url, tmp_path, "--concurrency", "1") as crawl:
        wait_until(lambda: len(server.log) >= 20)
        crawl.send_signal(number)
        output, errors = crawl.communicate()
    assert (crawl.returncode, json.loads(output)["stopped"]) == (130, "interrupted"), errors
    assert 0 < len(sitewalk.pages(db=tmp_path)) < PAGES
    assert finishes_the_same(unbroken, tmp_path)


def test_after_ctrl_c_in_scrapy(unbroken, server, tmp_path):
    arguments = [f"-aseed={server.url}", f"-adb={tmp_path}", "-adelay=0", "-aconcurrency=1"]
    with subprocess.Popen([BIN / "scrapy", "crawl", "walker", *arguments], cwd=ROOT) as crawl:
        wait_until(lambda: len(server.log) >= 20)
        crawl.send_signal(signal.SIGINT)
    assert sitewalk.sites(db=tmp_path)[0].stopped == "interrupted"
    assert finishes_the_same(unbroken, tmp_path)


@pytest.mark.parametrize("kilobytes", [100, 2_000])
def test_after_a_full_disk(unbroken, server, tmp_path, kilobytes):
    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 1024, kilobytes * 1024))

    with start_crawl(server.url, tmp_path, preexec_fn=cap_files) as crawl:
        _, errors = crawl.communicate()
    assert crawl.returncode == 1
    assert "Check the free" in errors
    assert "Traceback" not in errors
    assert finishes_the_same(unbroken, tmp_path)


@pytest.mark.parametrize("name", ["site.warc", "site.warc.gz"])
def test_after_a_full_disk_under_the_warc(tmp_path, name):
    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, 5_000_000))

    # Error pages go into the WARC and not into the store, so it is the WARC that fills.
    web = {f"/{n}": Reply(random.Random(n).randbytes(400_000), 404) for n in range(20)}
    warc = tmp_path / name
    with serving(web | {"/": html("Home", *web)}) as server:
        with start_crawl(server.url, tmp_path / "db", "--warc", warc, preexec_fn=cap_files) as run:
            _, errors = run.communicate()
        assert run.returncode == 1
        assert f"Cannot write {warc}: File too large" in errors
        assert "Check the free space" in errors
        plain = gzip.decompress(warc.read_bytes()) if name.endswith("gz") else warc.read_bytes()
        checks = [
            r.verify_block_digest() for r in ArchiveIterator(BytesIO(plain), parse_http=False)
        ]
        assert checks == [True] * plain.count(b"WARC/1.1\r\n")
        assert plain.endswith(b"\r\n\r\n")
        sitewalk.crawl(server.url, db=tmp_path / "db", delay=0, warc=warc)
    with Archive([warc]) as archive:
        assert set(archive.urls()) >= {server.origin + path for path in web}


def test_a_store_in_use_is_left_alone(unbroken, server, tmp_path):
    with start_crawl(server.url, tmp_path, "--delay", "1") as crawl:
        wait_until(lambda: server.log)
        with pytest.raises(sitewalk.SitewalkError, match="in use"):
            sitewalk.crawl(server.url, db=tmp_path)
        crawl.kill()
    assert finishes_the_same(unbroken, tmp_path)
