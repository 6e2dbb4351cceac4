import pytest

import sitewalk
from sitewalk.db import open_store
from sitewalk.stages.topic import read_site
from tests.support.topics import offline
from tests.support.webs import html

HOME = "http://a.test/"


def chosen(tmp_path, web):
    job = offline(tmp_path, web)
    sitewalk.crawl(HOME, **job)
    with open_store(job["db"], "write") as store:
        site = store.site(HOME)
        return {
            method: [page.url.removeprefix(HOME) for page in read_site(store, site, method).pages]
            for method in ("best", "paper", "plain-pagerank", "superpage")
        }


def test_the_paper_keeps_to_the_component_and_best_fills_up_from_home(tmp_path):
    web = {HOME: html("Home", "z-loop", "y-end"), HOME + "z-loop": html("Loop", "/")}
    web |= {HOME + "y-end": html("End", "a-far"), HOME + "a-far": html("Far", text="far away")}
    pages = chosen(tmp_path, web)
    assert pages["paper"] == pages["plain-pagerank"] == ["", "z-loop"]
    assert pages["best"] == ["", "z-loop", "y-end", "a-far"]
    assert pages["superpage"] == ["", "y-end", "z-loop", "a-far"]


@pytest.mark.parametrize("plain", [False, True])
def test_a_large_site_gives_the_twenty_pages_that_rank_shows(tmp_path, plain):
    def links(n):
        return "/", f"p{(n + 1) % 60}", f"p{n * n % 60}", f"p{n // 3}"

    web = {f"{HOME}p{n}": html(f"Page {n}", *links(n), text=f"text {n}") for n in range(60)}
    pages = chosen(tmp_path, web | {HOME: html("Home", "p0", "p7")})
    ranked = [
        page.url.removeprefix(HOME) for page in sitewalk.rank(db=tmp_path / "db", plain=plain)
    ]
    assert pages["plain-pagerank" if plain else "paper"] == ranked
    assert set(pages["paper"]) != set(pages["plain-pagerank"])
    assert (len(pages["best"]), pages["best"][0], len(pages["superpage"])) == (20, "", 50)
