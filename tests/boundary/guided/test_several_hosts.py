"""Sites on several hosts or prefixes, beside separate sites on the same domain."""

import pytest

from tests.support.sites import assert_site, rule_for, site
from tests.support.webs import crawl_in_memory, redirect

MAIN, BLOG, HELP = "https://acme.test/", "https://blog.acme.test/", "https://help.acme.test/"


def one_site(*roots, affixes=("Acme", "Acme Blog", "Help Centre"), links=()):
    menu = [roots[0], f"{roots[0]}about.html", *roots[1:]]
    web = {}
    for root, affix in zip(roots, affixes, strict=False):
        web |= site(root, affix, menu=menu, links=links)
    return web


def test_hosts_with_one_menu_are_one_site_and_others_on_the_domain_are_not():
    expo = site("https://expo.acme.test/", "Acme Expo", footer=[MAIN])
    shop = one_site(MAIN, BLOG, HELP, links=["https://expo.acme.test/"])
    finding = assert_site(shop | expo, shop)
    assert finding.site.home == MAIN
    assert "has the same top bar" in rule_for(finding, BLOG).reason
    assert not rule_for(finding, "https://expo.acme.test/").include
    assert_site(shop | expo, expo)


@pytest.mark.parametrize(
    "roots",
    [
        ("http://127.0.0.1:8001/", "http://127.0.0.1:8002/"),
        (MAIN, "https://acme-journal.example/"),
        (MAIN, "https://notebook.example/"),
    ],
)
def test_the_other_host_may_be_a_port_or_another_domain(roots):
    web = one_site(*roots)
    assert_site(web, web)


def test_a_site_may_have_a_directory_on_another_host():
    web = one_site("https://lab.uni.test/", "https://uni.test/~lab/", affixes=["Lab", "Lab"])
    assert_site(web | site("https://uni.test/", "Uni"), web)


def test_a_site_may_have_two_directories_on_one_host():
    web = one_site("https://uni.test/~lab/", "https://uni.test/labdata/", affixes=["Lab", "Lab"])
    assert_site(web | site("https://uni.test/", "Uni"), web)


def test_one_menu_may_spell_its_link_to_the_other_host_differently():
    menu = [MAIN, f"{MAIN}about.html", f"{MAIN}news.html", f"{MAIN}contact.html"]
    web = site(MAIN, "Acme", more=[BLOG]) | site(BLOG, "Notes", menu=menu, more=[f"{MAIN}blog"])
    assert_site(web | {f"{MAIN}blog": redirect(BLOG)}, web)


def test_a_language_on_a_host_of_its_own():
    german = "https://de.acme.test/"
    web = site(MAIN, "Acme", lang="en", more=[german])
    web |= site(german, "Acme Deutschland", lang="de", more=[MAIN])
    assert_site(web, web)


def test_a_host_with_the_same_name_and_links_both_ways():
    web = site(MAIN, "Acme", footer=[HELP]) | site(HELP, "Acme", footer=[MAIN])
    assert_site(web, web)


def test_a_link_on_every_page_in_one_direction_joins_nothing():
    main = site(MAIN, "Acme", more=[BLOG])
    blog = site(BLOG, "Acme")
    finding = assert_site(main | blog, main)
    assert "links back from 0 of" in rule_for(finding, BLOG).reason
    assert_site(main | blog, blog)


def test_a_fan_s_copy_of_the_menu_joins_nothing():
    main, copy = one_site(MAIN, BLOG), site("https://fan.acme.test/", "Acme", menu=[MAIN, BLOG])
    assert_site(main | copy, copy, seeds=["https://fan.acme.test/"])


def test_sister_projects_that_link_to_each_other_and_their_foundation_stay_apart():
    roots = ["https://kite.acme.test/", "https://yoyo.acme.test/"]
    shared = [*roots, MAIN, f"{MAIN}about.html", f"{MAIN}news.html"]
    kite, yoyo = (site(url, f"{url[8:12]} | Acme Foundation", more=shared) for url in roots)
    web = kite | yoyo | site(MAIN, "Acme Foundation", links=roots)
    assert_site(web, kite)


def test_a_page_of_outside_links_causes_no_requests():
    outside = [f"https://site{n}.example/" for n in range(250)]
    outside += [f"https://user{n}.acme.test/" for n in range(250)]
    web, asked = site(MAIN, "Acme", links=outside), []
    finding = crawl_in_memory(web, MAIN, asked=asked)
    assert not set(asked) & set(outside)
    assert len(finding.site.rules) <= 11


def test_a_menu_full_of_other_hosts_causes_few_requests():
    outside = [f"https://site{n}.example/" for n in range(30)]
    web, asked = site(MAIN, "Acme", more=[*outside, "https://social.example/acme"]), []
    for url in outside:
        web |= site(url, url)
    crawl_in_memory(web, MAIN, asked=asked)
    assert len([url for url in asked if not url.startswith(MAIN)]) == 3


def test_a_redirect_to_a_foreign_host_is_not_followed():
    web, asked = site(MAIN, "Acme", links=[f"{MAIN}out"]), []
    web[f"{MAIN}out"] = redirect("https://far.example/")
    crawl_in_memory(web, MAIN, asked=asked)
    assert "https://far.example/" not in asked


def test_links_to_the_site_s_old_host_are_followed():
    old = "https://old.acme.test/"
    web = site(MAIN, "Acme", more=[old], links=[f"{old}hidden.html"])
    web[f"{MAIN}hidden.html"] = web[f"{MAIN}news.html"].replace("Some", "Other")
    moved = {old: redirect(MAIN), f"{old}hidden.html": redirect(f"{MAIN}hidden.html")}
    assert_site(web | moved, web, seeds=[MAIN])
