"""What the guided walk promises on any web."""

import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from sitewalk.boundary.guided import GuidedWalk
from sitewalk.boundary.scope import Scope, correction
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.html import parse_page
from tests.support.sites import assert_site, page, plain_site, rule_for, site
from tests.support.webs import crawl_in_memory, html, members, redirect, word

ROOT = "https://acme.test/"
MENU = [ROOT, f"{ROOT}about.html", f"{ROOT}news.html", f"{ROOT}contact.html"]
LIKE_ROOT = {"css": [f"{ROOT}style.css"], "logo": ROOT, "menu": MENU}


def numbered(count):
    return ["", *(f"{word(n)}.html" for n in range(count))]


def nested_web():
    kite = site(f"{ROOT}kite/", "Kite", footer=[ROOT])
    return site(ROOT, "Acme", links=[f"{ROOT}kite/"]), kite


def test_later_pages_overturn_a_front_page_that_looked_like_the_site():
    main, lab = site(ROOT, "Acme", links=[f"{ROOT}lab/"]), site(f"{ROOT}lab/", "Lab")
    lab[f"{ROOT}lab/"] = page("Lab | Acme", links=list(lab), **LIKE_ROOT)
    assert_site(main | lab, main)


def test_later_pages_overturn_a_front_page_that_looked_like_another_site():
    web = site(ROOT, "Acme", links=[f"{ROOT}sale/"]) | site(f"{ROOT}sale/", "Acme", **LIKE_ROOT)
    web[f"{ROOT}sale/"] = site(f"{ROOT}sale/", "Big Sale | Now")[f"{ROOT}sale/"]
    assert_site(web, web)


def test_a_few_odd_pages_do_not_overturn_many():
    talks = site(f"{ROOT}said/", "Acme", paths=numbered(30), **LIKE_ROOT)
    for url in list(talks)[-7:]:
        talks[url] = page(f"{url} | Slides", css=[f"{ROOT}said/deck.css"], menu=list(talks)[-7:])
    web = site(ROOT, "Acme", links=[f"{ROOT}said/"]) | talks
    assert_site(web, web, seeds=[ROOT])


def test_a_long_list_of_personal_sites_is_settled_by_its_first_entries():
    people = [f"{ROOT}people/{word(n)}/" for n in range(200)]
    main = site(ROOT, "Acme", links=people)
    web = main | {url: body for root in people for url, body in site(root, root[25:-1]).items()}
    finding = assert_site(web, main, seeds=[ROOT])
    assert finding.site.fetched - len(main) <= 20
    assert [rule.prefix for rule in finding.site.rules] == ["acme.test/", "acme.test/people/"]

    main[f"{ROOT}people/"] = web[f"{ROOT}people/"] = page("People | Acme", **LIKE_ROOT)
    finding = assert_site(web, main, seeds=[f"{ROOT}people/"])
    assert "stands beside" in rule_for(finding, people[-1]).reason


def test_a_cut_crawl_is_spread_over_the_sections_and_its_rules_are_right():
    parts = [f"{ROOT}{name}/" for name in ("alpha", "beta", "gamma")]
    web = site(ROOT, "Acme", links=[*parts, f"{ROOT}kite/"]) | site(f"{ROOT}kite/", "Kite")
    for root in parts:
        web |= site(root, "Acme", paths=numbered(200), **LIKE_ROOT)
    finding = crawl_in_memory(web, ROOT, max_pages=60, every_url=True)
    fetched = Counter(url.split("/")[3] for url in members(finding))
    assert finding.site.stopped == "max-pages"
    assert min(fetched[name] for name in ("alpha", "beta", "gamma")) >= 10
    assert not rule_for(finding, f"{ROOT}kite/").include


@pytest.mark.parametrize("max_pages", [1, 2, 3, 4])
def test_the_seed_is_in_however_early_the_crawl_is_cut(max_pages):
    main, kite = nested_web()
    finding = crawl_in_memory(main | kite, f"{ROOT}kite/news.html", max_pages=max_pages)
    assert {f"{ROOT}kite/news.html", finding.site.home} <= members(finding) <= set(kite)


def test_many_urls_are_handed_out_at_once():
    front = site(ROOT, "Acme", paths=numbered(500))[ROOT]
    walk = GuidedWalk(parse_page(ROOT, front.encode()), seed_is_home=False, corrections={})
    batches = []
    while batch := list(iter(walk.next_url, None)):
        batches.append(len(batch))
        for url in batch:
            walk.observe(Fetch(url=url, outcome=Outcome.BROKEN))
    assert batches[0] >= 8
    assert max(batches) >= 48


def test_only_directories_above_the_seed_are_guessed_on_an_ordinary_site():
    paths = ("", "a/b/one.html", "c/d/two.html", "e/three")
    for web in (site(ROOT, "Acme", paths=paths), plain_site(ROOT, paths=paths)):
        asked = []
        crawl_in_memory(web, f"{ROOT}a/b/one.html", asked=asked)
        guessed = {url.removeprefix(ROOT) for url in asked if url not in web}
        assert guessed == {"a/", "a/b/", "robots.txt", "sitemap.xml"}


def test_the_home_has_its_plainest_spelling():
    web = plain_site(ROOT)
    web[f"{ROOT}index.html"] = web[ROOT]
    assert crawl_in_memory(web, f"{ROOT}index.html").site.home == ROOT


def test_the_home_is_no_forwarding_stub():
    web = site(f"{ROOT}start/", "Acme")
    web[ROOT] = html("", head='<meta http-equiv="refresh" content="0; url=/start/">')
    assert assert_site(web, web).site.home == f"{ROOT}start/"


def test_the_home_is_not_in_another_site_that_the_root_forwards_to():
    main = site(ROOT, "Acme", paths=("a.html", "b.html"))
    web = main | site(f"{ROOT}~bo/", "Bo") | {ROOT: redirect("/~bo/")}
    assert assert_site(web, main).site.home in main


def test_a_site_with_no_index_page_has_the_page_named_after_it_as_home():
    paths = ("ada.html", "a.html", "cv.html")
    web = plain_site(f"{ROOT}~ada/", paths=paths, footer=[f"{ROOT}~ada/{path}" for path in paths])
    assert assert_site(web, web).site.home == f"{ROOT}~ada/ada.html"


@pytest.mark.parametrize("seed", ["shop/", "shop/about.html", "shop"])
def test_a_pinned_site_is_the_seed_s_directory_less_nested_sites(seed):
    shop = site(f"{ROOT}shop/", "Acme", links=[f"{ROOT}shop/~bo/"], more=MENU)
    shop[ROOT + seed] = shop.get(ROOT + seed, page("Shop", links=list(shop)))
    web, asked = site(ROOT, "Acme") | shop | site(f"{ROOT}shop/~bo/", "Bo"), []
    finding = assert_site(web, shop, seeds=[ROOT + seed], seed_is_home=True, asked=asked)
    assert finding.site.home == ROOT + seed
    assert ROOT not in asked


def test_a_pinned_page_without_an_ending_is_not_taken_for_a_directory():
    web = site(ROOT, "Acme", paths=("", "welcome", "about", "news"))
    assert_site(web, web, seeds=[f"{ROOT}welcome"], seed_is_home=True)


@pytest.mark.parametrize("seed", ["homes/", "homes/mel"])
def test_pinning_a_list_of_people_or_one_entry_does_not_take_in_the_others(seed):
    own = {ROOT + seed: html("Start", "/homes/ada/")}
    assert_site(own | plain_site(f"{ROOT}homes/ada/"), own, seed_is_home=True)


def test_a_pinned_crawl_takes_the_nearest_pages_first():
    near = [f"{ROOT}near/{word(n)}.html" for n in range(8)]
    web = {ROOT: html("Home", *near)}
    for url in near:
        web[url] = html(url, url.replace("near", "far"))
        web[url.replace("near", "far")] = html(f"Beyond {url}")
    finding = crawl_in_memory(web, ROOT, seed_is_home=True, max_pages=10)
    assert len(members(finding) & set(near)) >= 7


@pytest.mark.parametrize("seed", [ROOT, f"{ROOT}news.html"])
def test_corrections_steer_the_crawl(seed):
    main, kite = nested_web()
    unlinked, asked = site("https://far.test/annex/", "Annex"), []
    rules = [correction(prefix, include=True) for prefix in ("acme.test/kite", "far.test/annex")]
    rules.append(correction("acme.test/notes/", include=False))
    corrections = {"http://www.acme.test/index.html": rules, ROOT: rules}
    finding = crawl_in_memory(main | kite | unlinked, seed, corrections=corrections, asked=asked)
    assert members(finding) == set(main | kite | unlinked) - {f"{ROOT}notes/one.html"}
    assert not [url for url in asked if "acme.test/notes" in url]


def test_another_site_s_corrections_do_not_apply():
    main, kite = nested_web()
    corrections = {ROOT: [correction("acme.test/kite/", include=False)]}
    assert_site(main | kite, kite, corrections=corrections)


def random_web(rng):
    """Sites of every sort nested at random, with random links, redirects and gaps."""
    names = ["a", "docs", "people", "~b", "2019", "v1.0", "de", "kite", "@c"]
    roots = {rng.choice([ROOT, "https://blog.acme.test/", "https://far.test/"]) for _ in range(3)}
    roots = sorted(roots)
    for _ in range(rng.randrange(12)):
        roots.append(f"{rng.choice(roots)}{rng.choice(names)}/")
    web = {}
    for root in roots:
        web |= site(
            root,
            rng.choice(["", "Acme", root]),
            css=rng.choice([None, [], [f"{ROOT}style.css"]]),
            logo=rng.choice([True, None, ROOT]),
            menu=rng.choice([None, [], [*MENU, *roots[:3]]]),
            links=rng.sample(roots, min(4, len(roots))),
            footer=rng.sample(roots, 1),
        )
    for url in rng.sample(list(web), len(web) // 6):
        web[url] = rng.choice([None, redirect(rng.choice(list(web)))])
    return web, rng.choice([url for url, body in web.items() if isinstance(body, str)])


@pytest.mark.parametrize("number", range(60))
def test_on_random_webs_the_walk_finishes_its_site_and_agrees_with_its_rules(number):
    rng = random.Random(number)
    web, seed = random_web(rng)
    asked = []
    options = {"seed_is_home": number % 5 == 0, "every_url": True}  # Its pages are much alike.
    finding = crawl_in_memory(web, seed, asked=asked, **options)
    scope, found = Scope(finding.site.rules), members(finding)
    assert {seed, finding.site.home} <= found
    assert found == {
        d.url for d in finding.decisions if d.outcome == "page" and scope.contains(d.url)
    }
    linked = {link for url in found for link in parse_page(url, web[url].encode()).links}
    assert set(filter(scope.contains, linked)) <= set(asked)
    assert len(asked) == len(set(asked))
    assert crawl_in_memory(web, seed, rng=rng, **options) == finding


def test_the_result_does_not_depend_on_the_order_of_hashes(request):
    script = (
        "import random, runpy, sys\n"
        "tests = runpy.run_path(sys.argv[1])\n"
        "for n in range(25):\n"
        "    print(tests['crawl_in_memory'](*tests['random_web'](random.Random(n))))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, __file__],
            cwd=request.config.rootpath,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert first == second
