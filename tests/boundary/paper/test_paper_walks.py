import gc
import os
import subprocess
import sys
from random import Random

import pytest

from sitewalk.boundary.paper import start_paper_walk
from sitewalk.boundary.paper.walks import MIN_QUIET_STEPS
from sitewalk.options import CrawlOptions
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page
from tests.support.webs import crawl_in_memory, html, members, redirect, word

ROOT = "http://a.test/"
RANDOM_WALKS = ["rw", "sarw", "mhrw"]
WALKS = [*RANDOM_WALKS, "bf", "df"]


def tangled_web(seed):
    """Two sites, with redirects that may loop, second URLs of pages and broken links."""
    rng = Random(seed)
    names = [word(number) for number in range(45)]
    web = {ROOT + name: redirect(rng.choice(names)) for name in names[30:40]}
    for number, name in enumerate(names[:30]):
        links = [link + rng.choice(["", "", "?copy"]) for link in rng.sample(names, 6)]
        title = f"{name} {'Optics Lab' if number % 3 else 'Boat Club'}"
        web[ROOT + name] = web[f"{ROOT}{name}?copy"] = html(title, *links)
    return web | {ROOT: html("Optics Lab", *names[:8])}


def tree(**links):
    return {ROOT + name: html(name, *targets) for name, targets in links.items()}


@pytest.mark.parametrize("walk", WALKS)
@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_arrival_gives_the_same_result_and_nothing_is_fetched_twice(walk, seed):
    web, asked = tangled_web(seed), []
    found = crawl_in_memory(web, ROOT, walk=walk, max_steps=600, asked=asked)
    assert found == crawl_in_memory(web, ROOT, walk=walk, max_steps=600, rng=Random(seed))
    assert len(asked) == len(set(asked))
    pages = [decision for decision in found.decisions if decision.outcome is Outcome.PAGE]
    assert len(pages) > 10
    for page in pages:
        assert page.reason.startswith("In: " if page.in_site else "Out: ")
        assert 0.5 <= page.confidence <= 1
        assert not (page.in_site and "Boat" in page.title)


def test_the_result_does_not_depend_on_hash_order():
    program = (
        "from tests.boundary.paper.test_paper_walks import *\n"
        "for walk in WALKS: print(crawl_in_memory(tangled_web(0), ROOT, walk=walk, max_steps=300))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        for seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("walk", RANDOM_WALKS)
def test_the_random_seed_changes_the_route(walk):
    first, second = [], []
    crawl_in_memory(tangled_web(0), ROOT, walk=walk, max_steps=50, asked=first)
    crawl_in_memory(tangled_web(0), ROOT, walk=walk, max_steps=50, asked=second, random_seed=1)
    assert first != second


@pytest.mark.parametrize(("walk", "order"), [("bf", "sabcde"), ("df", "sacbed")])
def test_the_order_of_the_baselines(walk, order):
    web, asked = tree(s="ab", a="cd", b="e", c="bs", d="", e="a"), []
    found = crawl_in_memory(web, ROOT + "s", walk=walk, asked=asked)
    assert asked == [ROOT + name for name in order]
    assert (found.site.steps, found.site.stopped) == (5, "complete")


@pytest.mark.parametrize("walk", WALKS)
def test_only_breadth_first_has_several_urls_out(walk):
    seed = Page(url=ROOT, links={ROOT + name: "" for name in "abc"})
    started = start_paper_walk(seed, CrawlOptions(walk=walk))
    assert len(list(iter(started.next_url, None))) == (3 if walk == "bf" else 1)


@pytest.mark.parametrize("walk", WALKS)
def test_the_limits(walk):
    site = crawl_in_memory(tangled_web(1), ROOT, walk=walk, max_steps=17).site
    assert (site.steps, site.stopped) == (17, "max-steps")
    site = crawl_in_memory(tangled_web(1), ROOT, walk=walk, max_pages=7).site
    assert (site.fetched, site.stopped) == (7, "max-pages")


@pytest.mark.parametrize("walk", RANDOM_WALKS)
def test_a_walk_ends_when_nothing_has_changed_for_long(walk):
    site = crawl_in_memory(tree(s="a", a="s"), ROOT + "s", walk=walk).site
    assert (site.steps, site.stopped) == (1 + MIN_QUIET_STEPS, "complete")
    alone = crawl_in_memory(tree(s=""), ROOT + "s", walk=walk, max_steps=9).site
    assert (alone.pages, alone.steps, alone.stopped) == (1, 9, "max-steps")


def test_a_page_that_mhrw_refused_is_fetched_but_out():
    web = {ROOT: html("Lab", "hub"), ROOT + "hub": html("Lab", *map(word, range(500)))}
    found = crawl_in_memory(web, ROOT, walk="mhrw", max_steps=3)
    assert (found.site.fetched, members(found)) == (2, {ROOT})
    assert "never moved to it" in found.decisions[1].reason


@pytest.mark.parametrize("features", ["title", "body", "scripts", "resources", "images"])
def test_each_representation_reads_its_own_part_of_the_page(features):
    def page(like_the_seed, *links):
        def part(name):
            return "東京大学" if name == like_the_seed or links else "shop"

        head = f'<script src="/{part("scripts")}"></script><link href="/{part("resources")}">'
        text = f'{part("body")} <img src="/{part("images")}">'
        anchors = "".join(f'<a href="{link}"></a>' for link in links)
        return html(part("title"), head=head, text=text + anchors)

    names = ["title", "body", "scripts", "resources", "images"]
    web = {ROOT + name: page(name) for name in names} | {ROOT: page(None, *names)}
    found = crawl_in_memory(web, ROOT, walk="bf", features=features)
    assert members(found) == {ROOT, ROOT + features}


def test_a_reason_gives_both_distances():
    web = {ROOT: html("Optics Lab", "a"), ROOT + "a": html("Boat Club")}
    assert crawl_in_memory(web, ROOT, walk="bf").decisions[1].reason == (
        "Out: at its last visit, its title words lay 1.414 from the site's centroid "
        "and 1.000 from the noise centroid."
    )


@pytest.mark.parametrize("walk", WALKS)
def test_a_walk_keeps_no_page_objects(walk):
    started = start_paper_walk(Page(url=ROOT, links={ROOT + "a": ""}), CrawlOptions(walk=walk))
    page = Page(url=started.next_url(), title="Lab", links={ROOT + "b": ""})
    holders = sys.getrefcount(page)
    started.observe(Fetch(url=page.url, outcome=Outcome.PAGE, page=page))
    gc.collect()
    assert sys.getrefcount(page) == holders
