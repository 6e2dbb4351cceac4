from collections import Counter

from sitewalk.boundary.scope import correction
from sitewalk.crawling.split import split_sites
from sitewalk.web.responses import read_response
from tests.support.sites import page, plain_site, site
from tests.support.webs import as_response, crawl_in_memory, html, members, redirect

ROOT, BLOG = "https://acme.test/", "https://blog.acme.test/"


def split(web, urls=None, corrections=None):
    def fetch(url):
        return read_response(as_response(url, web.get(url)))[0]

    findings = list(split_sites(urls or web, fetch, corrections))
    assert all(finding.site.pages == len(members(finding)) for finding in findings)
    assert max(Counter(url for f in findings for url in members(f)).values(), default=1) == 1
    return {finding.site.home: members(finding) for finding in findings}


def five_sites():
    menu = [ROOT, f"{ROOT}about.html", BLOG]
    main = site(ROOT, "Acme", menu=menu, links=[f"{ROOT}kite/"]) | site(BLOG, "Blog", menu=menu)
    others = [site(f"{ROOT}{name}/", name) for name in ("kite", "unlinked")]
    return [main, *others, plain_site(f"{ROOT}~ada/"), site("https://far.test/", "Far")]


def test_an_archive_is_divided_as_crawls_would_divide_it():
    sites = five_sites()
    web = {url: body for pages in sites for url, body in pages.items()}
    found = split(web)
    assert found == {next(iter(pages)): set(pages) for pages in sites}
    assert found == {home: members(crawl_in_memory(web, home)) for home in found}
    assert found == split(web, urls=list(web)[::-1])


def test_a_page_that_nothing_links_to_joins_the_site_around_it():
    kite = site(f"{ROOT}kite/", "Kite")
    kite[f"{ROOT}kite/old/lost.html"] = html("Lost")
    main = site(ROOT, "Acme") | {f"{ROOT}kitchen.html": html("Kitchen")}
    assert split(main | kite) == {ROOT: set(main), f"{ROOT}kite/": set(kite)}


def test_redirects_gaps_and_second_spellings_make_no_site():
    main = site(ROOT, "Acme")
    extras = {"https://old.test/": redirect(ROOT), f"{ROOT}index.html": main[ROOT], BLOG: None}
    assert split(main | extras) == {ROOT: set(main)}


def test_a_page_that_the_site_around_it_left_out_unseen_gets_a_site_of_its_own():
    people = [f"{ROOT}people/pat{letter}/" for letter in "abcdefghijklmnopqrst"]
    web = site(ROOT, "Acme", links=people)
    for root in people[:-1]:
        web |= site(root, root)
    web[people[-1]] = page("Profile | Acme", css=[f"{ROOT}style.css"], logo=ROOT)
    found = split(web)
    assert found[people[-1]] == {people[-1]}
    assert set().union(*found.values()) == set(web)


def test_corrections_hold():
    main, kite = site(ROOT, "Acme"), site(f"{ROOT}kite/", "Kite")
    corrections = {ROOT: [correction(f"{ROOT}kite/", include=True)]}
    assert split(main | kite, corrections=corrections) == {ROOT: set(main | kite)}


def test_an_empty_archive_has_no_sites():
    assert split({}) == {}
