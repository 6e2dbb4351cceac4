"""A seed in a web archive's replay, where each page has a time of its own."""

import re
from zlib import crc32

import pytest

from sitewalk.boundary.scope import Scope, correction
from tests.support.sites import site
from tests.support.webs import crawl_in_memory, members, redirect

ARCHIVE, CLUB, OTHER = "https://archive.test/web/", "http://oldclub.test/", "http://other.test/"
OWN = site(CLUB, "Old Club", links=[OTHER, f"{CLUB}~bo/"])
PAST = OWN | site(OTHER, "Other") | site(f"{CLUB}~bo/", "Bo")


def snapshot(url):
    return f"{ARCHIVE}2004031012{crc32(url.encode()) % 6000:04}/{url}"


def replay(url):
    """Links keep the time of their page, and lead on to the time that the archive has."""
    time, _, original = url.removeprefix(ARCHIVE).partition("/")
    if original not in PAST:
        return None
    if url != snapshot(original):
        return redirect(snapshot(original), 302)
    toolbar = '<body><a href="/about">About this archive</a>'
    page = re.sub('href="(?=http)', f'href="/web/{time}/', PAST[original])
    return page.replace("<body>", toolbar)


@pytest.mark.parametrize("seed", [CLUB, f"{CLUB}notes/one.html"])
def test_a_snapshot_gives_the_site_that_was_archived(seed):
    asked = []
    finding = crawl_in_memory(replay, snapshot(seed), asked=asked)
    assert members(finding) == set(map(snapshot, OWN))
    assert finding.site.home == snapshot(CLUB)
    assert not [url for url in asked if "other.test" in url or url.endswith("/about")]
    assert set(filter(Scope(finding.site.rules).contains, map(snapshot, PAST))) == members(finding)


def test_a_correction_holds_at_any_time():
    rules = [correction("archive.test/web/*://oldclub.test/~bo/*", include=True)]
    finding = crawl_in_memory(replay, snapshot(CLUB), corrections={snapshot(CLUB): rules})
    assert members(finding) == {snapshot(url) for url in PAST if url.startswith(CLUB)}


@pytest.mark.parametrize("max_pages", range(1, 6))
def test_a_limit_may_stop_it_anywhere(max_pages):
    finding = crawl_in_memory(replay, snapshot(CLUB), max_pages=max_pages)
    assert {snapshot(CLUB)} <= members(finding) <= set(map(snapshot, OWN))
