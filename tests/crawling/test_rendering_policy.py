"""Which pages are rendered depends neither on the order of answers nor on a resume."""

from random import Random

import pytest
from msgspec.structs import replace

from sitewalk.crawling.crawl import Crawl
from sitewalk.options import CrawlOptions
from sitewalk.web.responses import read_response
from tests.support.webs import as_response, html, word

A = "https://a.test"
PATHS = [f"/{layout}/{word(n)}" for n in range(12) for layout in ("app", "idle", "plain")]


def served(url):
    path, text = url.removeprefix(A), " ".join(word(len(url) * n) for n in range(80))
    layout = path.split("/")[1]
    if path == "/":
        markup = html("Home", *PATHS, text=text)
    elif layout == "plain":
        markup = html(path, "/", text=path + text)
    else:
        markup = html(path, "/", text=f"<main></main><script src=/{layout}.js></script>")
    return read_response(as_response(url, markup if path in ("/", *PATHS) else None))[0]


def shown(fetch):
    """Stands for the browser, in which only the app's pages gain anything."""
    gains = "/app/" in fetch.url
    tried = replace(fetch.scripting, is_tried=True, added_text=gains)
    return replace(fetch, scripting=tried, is_rendered=gains)


def run(rng, store, answers=float("inf")):
    crawl = Crawl(A + "/", CrawlOptions(every_url=True))
    while not crawl.stopped and (answers := answers - 1) > 0:
        crawl.wanted.rotate(rng.randrange(len(crawl.wanted)))
        url = crawl.wanted.popleft()
        if url not in store or crawl.rendering.is_lacking(store[url]):
            fetch = served(url)
            store[url] = shown(fetch) if crawl.rendering.is_due(fetch) else fetch
        crawl.receive(store[url])


@pytest.mark.parametrize("seed", range(8))
def test_a_layout_that_gains_is_rendered_and_another_only_sampled(seed):
    rng, store = Random(seed), {}
    run(rng, store, answers=6 * seed)
    run(rng, store)
    tried = {url.removeprefix(A) for url, fetch in store.items() if fetch.scripting.is_tried}
    assert tried == {*PATHS[::3], *PATHS[1::3][:2]}


@pytest.mark.parametrize(("links", "is_sampled"), [(2, True), (30, False)])
def test_an_index_with_an_empty_menu_starts_no_browser(links, is_sampled):
    def answer(path, markup):
        return read_response(as_response(A + path, markup))[0]

    rendering = Crawl(A + "/", CrawlOptions()).rendering
    rendering.note(served(A + "/"))
    empty = "<nav></nav><script src=/theme.js></script>" + " ".join(map(word, range(400)))
    index = answer("/all", html("Index", *PATHS[:links], text=empty))
    assert index.scripting.need == "links"
    assert rendering.asks_again(index) == is_sampled
