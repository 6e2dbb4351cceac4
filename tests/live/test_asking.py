import itertools

from sitewalk.options import CrawlOptions
from sitewalk_scrapy.asking import ask_for
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, redirect


def test_each_url_is_asked_once_under_the_crawls_rules():
    web = {
        "/page": html("Page"),
        "/endless": lambda request: Reply(itertools.repeat(b"x" * 65_536), headers=HTML),
        "/old": redirect("/new"),
        "/gone": None,
        "/shy": Reply(status=403),
        "/private": html("Private"),
    }
    rules = {"/robots.txt": Reply("User-agent: *\nDisallow: /private", headers={})}
    with serving(web | rules) as server, serving({"/": html("Other")}) as other:
        urls = [server.origin + path for path in [*web, "/page"]] + [other.url]
        options = CrawlOptions(delay=0, headers="X-Token: sesame")
        heard = []
        ask_for(urls, server.url, options, lambda fetch, body: heard.append(fetch) or (), ())
    assert sorted(fetch.url for fetch in heard) == sorted(set(urls))
    answers = [next(fetch for fetch in heard if fetch.url == url) for url in urls]
    outcomes = ["file", "file", "redirect", "broken", "blocked", "forbidden", "file", "file"]
    assert [fetch.outcome for fetch in answers] == outcomes
    assert (answers[2].status, answers[2].target) == (301, server.origin + "/new")
    assert server.asked == dict.fromkeys(web.keys() - {"/private"} | rules.keys(), 1)
    assert {entry.headers["X-Token"] for entry in server.log} == {"sesame"}
    assert {entry.headers["X-Token"] for entry in other.log} == {None}
