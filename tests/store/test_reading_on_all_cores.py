"""A large site's pages are read by other processes, with the result that one would give."""

import os
import sqlite3
from contextlib import closing
from operator import attrgetter

import pytest
from msgspec.structs import replace

import sitewalk
from benchmarks.sites import site, write_warc
from sitewalk.db import open_store
from sitewalk.stages import site_model
from sitewalk.store import answers
from sitewalk.store.codec import pack_page
from sitewalk.web.page import PARSER

ORIGIN = "http://large.test"


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr(site_model, "_SHOW_ALL_LAYOUTS", 20)


@pytest.fixture
def warc(tmp_path):
    pages = dict(site(ORIGIN, 130, paragraphs=4))
    copies = {
        f"{ORIGIN}/copy-{n}.html": markup for n, markup in enumerate(pages.values()) if n > 120
    }
    pages[f"{ORIGIN}/"] += "".join(f'<a href="{url}">Copy</a>' for url in copies)
    return write_warc(tmp_path / "site.warc.gz", (pages | copies).items())


def crawled(warc, db):
    home = sitewalk.crawl(ORIGIN, archives=[warc], db=db).site
    with open_store(db) as store:
        return store.site(home).key_pages, store.decisions(home), dict(store.links(home))


def test_the_kinds_and_the_graph_are_the_same(warc, tmp_path, monkeypatch):
    alone = crawled(warc, tmp_path / "alone")
    monkeypatch.setattr(answers, "_WORTH_PROCESSES", 1)
    assert crawled(warc, tmp_path / "together") == alone
    assert sum(decision.kind == "copy" for decision in alone[1]) == 9


def test_a_damaged_page_is_named_and_a_dated_one_parsed_again(warc, tmp_path, monkeypatch, caplog):
    urls = [decision.url for decision in crawled(warc, tmp_path / "db")[1]]
    with open_store(tmp_path / "db") as store:
        dated = pack_page(replace(next(store.pages([urls[2]])), parser=1))
    with closing(sqlite3.connect(tmp_path / "db/record.sqlite")) as record, record:
        change = "UPDATE fetches SET page = ? WHERE url = ?"
        record.executemany(change, [(b"noise", urls[1]), (dated, urls[2])])
    monkeypatch.setattr(answers, "_WORTH_PROCESSES", 1)
    with open_store(tmp_path / "db") as store:
        read = list(store.read_pages(attrgetter("url", "parser"), [*urls, f"{ORIGIN}/none"]))
    assert read == [(url, PARSER) for url in urls if url != urls[1]]
    assert f"The stored copy of {urls[1]} is damaged" in caplog.text
