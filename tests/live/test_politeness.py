"""Each test of time checks only that we waited long enough, which a slow machine cannot fail."""

import threading
import time
from email.utils import formatdate
from itertools import pairwise
from types import SimpleNamespace

import pytest

import sitewalk
from sitewalk import SitewalkError
from tests.support.server import serving
from tests.support.webs import Reply, html, redirect, word

SITE = {"/": html("Home", "/a", "/private/x"), "/a": html("A"), "/private/x": html("X")}


def robots(text):
    return Reply(text, headers={"content-type": "text/plain"})


@pytest.mark.parametrize(
    "rules",
    [
        {"/robots.txt": robots("User-agent: *\nDisallow: /private/")},
        {"/robots.txt": robots("\ufeffUser-agent: SiteWalk\r\nDisallow: /*/x$\r\n")},
        {"/robots.txt": robots("User-agent: sitewalk/0.1.0\nX: y\nUser-agent: a\nDisallow: /p")},
        {"/robots.txt": redirect("/r"), "/r": robots("User-agent: *\nDisallow: /private")},
    ],
)
def test_robots_txt_is_obeyed(tmp_path, rules):
    with serving(SITE | rules) as server:
        assert sitewalk.crawl(server.url, db=tmp_path, delay=0).pages == 2
    assert "/private/x" not in server.asked
    why = sitewalk.explain(f"{server.origin}/private/x", db=tmp_path)
    assert not why.in_site
    assert "robots.txt forbids it" in why.reason


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (robots("User-agent: *\nDisallow: /"), "robots.txt forbids it"),
        (Reply("User-agent: *\nAllow: /", 503, {"retry-after": "0"}), "robots.txt answered 503"),
        (lambda request: time.sleep(3), "timed out.*robots.txt"),
        (robots("User-agent: *\nCrawl-delay: 86400"), "asks for 86400 s"),
    ],
)
def test_nothing_is_fetched_without_permission(tmp_path, reply, cause):
    with serving(SITE | {"/robots.txt": reply}) as server:  # noqa: SIM117
        with pytest.raises(SitewalkError, match=cause):
            sitewalk.crawl(server.url, db=tmp_path, delay=0, timeout=1.5)
    assert set(server.asked) == {"/robots.txt"}


@pytest.mark.parametrize(
    ("hours", "later", "times_read", "is_fetched"),
    [
        (23, robots("User-agent: *\nDisallow: /b"), 1, True),
        (25, robots("User-agent: *\nDisallow: /b"), 2, False),
        (25, Reply(status=500), 4, True),
    ],
)
def test_robots_txt_is_read_again_after_a_day(
    tmp_path, monkeypatch, hours, later, times_read, is_fetched
):
    def long_wait(request):
        clock = SimpleNamespace(time=lambda: time.time() + hours * 3600)
        monkeypatch.setattr("sitewalk_scrapy.middlewares.robots.time", clock)
        web["/robots.txt"] = later
        return html("A", "/b")

    web = {"/": html("Home", "/a"), "/a": long_wait, "/b": html("B")}
    with serving(web) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
    assert (server.asked["/robots.txt"], "/b" in server.asked) == (times_read, is_fetched)


def test_crawl_delay_beats_the_flag(tmp_path):
    with serving(SITE | {"/robots.txt": robots("User-agent: *\nCrawl-delay: 0.4")}) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
    gaps = [later.at - earlier.at for earlier, later in pairwise(server.log)]
    assert len(gaps) == 4
    assert min(gaps) >= 0.3


def test_requests_are_spaced_by_default(tmp_path):
    web = {f"/{n}": html(word(n)) for n in range(6)}
    with serving(web | {"/": html("Home", *web)}) as server:
        sitewalk.crawl(server.url, db=tmp_path)
    assert server.log[-1].at - server.log[0].at >= 0.2 * (len(server.log) - 2)


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("when", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_pauses_the_whole_host(tmp_path, status, when):
    def busy_once(request):
        is_first = server.asked["/a"] == 1
        return Reply(status=status, headers={"retry-after": when()}) if is_first else html("A")

    with serving(SITE | {"/a": busy_once}) as server:
        assert sitewalk.crawl(server.url, db=tmp_path, delay=0, concurrency=1).pages == 3
    refused = next(n for n, entry in enumerate(server.log) if entry.path == "/a")
    assert server.log[refused + 1].at - server.log[refused].at >= 0.95


def test_no_more_connections_than_allowed(tmp_path):
    seats, turned_away = threading.Semaphore(3), []

    def page(request):
        if not seats.acquire(blocking=False):
            return turned_away.append(request.path)
        time.sleep(0.05)
        seats.release()
        return html(request.path)

    web = {f"/{word(n)}": page for n in range(30)}
    with serving(web | {"/": html("Home", *web)}) as server:
        assert sitewalk.crawl(server.url, db=tmp_path, delay=0, concurrency=3).pages == 31
    assert not turned_away


def test_a_host_that_keeps_failing_is_left_alone(tmp_path):
    web = {f"/{word(n)}": Reply(status=503, headers={"retry-after": "0"}) for n in range(300)}
    with serving(web | {"/": html("Home", *web)}) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0)
    assert len(server.log) < 60
    assert "300 of its URLs could not be reached" in site.warnings[0]


@pytest.mark.parametrize("status", [200, 403, 503])
def test_a_bot_wall_gets_no_topic_and_no_second_try_at_its_pages(tmp_path, status):
    wall = Reply(html("Just a moment...", "/verify", text="Checking your browser"), status)
    wall.headers["retry-after"] = "0"
    with serving(lambda path: wall) as server:
        [topic] = sitewalk.classify(server.url, db=tmp_path, delay=0)
    assert (topic.status, topic.label) == ("blocked", None)
    assert set(server.asked) <= {"/robots.txt", "/"}
    assert server.asked["/"] <= 1
