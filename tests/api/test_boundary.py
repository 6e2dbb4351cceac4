"""Finding stored sites, explaining them and correcting them, on both back ends."""

import pytest

import sitewalk
from sitewalk import InputError
from tests.support.webs import html, redirect, write_warc

U = "http://uni.test"


def site_of(name, root, pages):
    """Pages that share a name, a menu and a stylesheet."""
    menu = "".join(
        f'<a href="{root}{path}">{name} {path or "home"}</a>' for path in list(pages)[:3]
    )
    head = f'<link rel=stylesheet href="{root}style.css">'
    return {
        U + root + path: html(f"Page {path} | {name}", *links, text=f"<nav>{menu}</nav>", head=head)
        for path, links in pages.items()
    }


WEB = (
    site_of(
        "University",
        "/",
        {
            "": ["/~chess/", "/moved", "/gone", "/map.pdf", "http://far.test/"],
            "news/": ["/news/one", "/newsletter"],
            "about": [],
            "news/one": [],
            "newsletter": [],
        },
    )
    | site_of("Chess Club", "/~chess/", {"": [], "games": [], "join": []})
    | {U + "/moved": redirect("/about")}
)


@pytest.fixture
def crawl(db, tmp_path):
    warc = write_warc(tmp_path / "web.warc", WEB)
    return lambda seed=U, **options: sitewalk.crawl(seed, db=db, archives=warc, **options)


def paths(db, site=None):
    return [page.url.removeprefix(U) for page in sitewalk.pages(site, db=db)]


def test_seeds_are_aliases_and_sites_do_not_change_each_other(crawl, db):
    university = crawl(U + "/news/one")
    assert crawl(U + "/moved").site == university.site == U + "/"
    before = sitewalk.pages(db=db, all=True), sitewalk.rank(db=db)
    crawl(U + "/~chess/games")
    assert [site.site for site in sitewalk.sites(db=db)] == [U + "/", U + "/~chess/"]
    assert (sitewalk.pages(U, db=db, all=True), sitewalk.rank(U, db=db)) == before
    assert paths(db, "UNI.test/~chess/join#x") == ["/~chess/", "/~chess/games", "/~chess/join"]
    with pytest.raises(InputError, match="holds 2 sites"):
        sitewalk.pages(db=db)
    with pytest.raises(InputError, match="No stored site holds"):
        sitewalk.pages("far.test", db=db)


def test_every_url_has_an_explanation(crawl, db):
    crawl()
    expected = {
        "/about": (True, "page"),
        "/moved": (True, "redirect"),
        "/gone": (False, "not-archived"),
        "/map.pdf": (True, "file"),
        "/never-linked": (True, "not-fetched"),
        "/~chess/unseen": (False, "not-fetched"),
    }
    found = {path: sitewalk.explain(U + path, db=db) for path in expected}
    assert {path: (why.in_site, why.outcome) for path, why in found.items()} == expected
    assert found["/moved"].same_as == U + "/about"
    assert "/~chess/" in found["/~chess/unseen"].reason
    far = sitewalk.explain("far.test", db=db)
    assert (far.url, far.in_site, far.linked_from) == ("http://far.test/", False, U + "/")


def test_neighbours_see_through_redirects(crawl, db):
    crawl()
    assert sitewalk.neighbours(U + "/moved", db=db) == sitewalk.neighbours(U + "/about", db=db)
    assert U + "/news/one" not in sitewalk.neighbours(U + "/about", db=db).out
    assert U + "/news/one" in sitewalk.neighbours(U + "/about", db=db, hops=2).out
    assert sitewalk.neighbours(U + "/news/one", db=db).in_ == [U + "/news/"]


def test_corrections_apply_at_once_are_kept_and_can_be_removed(crawl, db):
    crawl()
    whole = paths(db)
    site = sitewalk.exclude(U + "/news", db=db)
    assert paths(db) == ["/", "/about", "/newsletter"]
    assert sorted(site.key_pages) == [U + "/", U + "/about", U + "/newsletter"]
    assert sitewalk.explain(U + "/news/one", db=db).reason == "Out: you excluded uni.test/news/"

    sitewalk.include("/~chess/", db=db)
    crawl(U + "/about")
    assert paths(db) == ["/", "/about", "/newsletter", "/~chess/", "/~chess/games", "/~chess/join"]
    rules = sitewalk.corrections(db=db)
    assert [(r.prefix, r.include) for r in rules] == [
        ("uni.test/news/", False),
        ("uni.test/~chess/", True),
    ]

    sitewalk.corrections(db=db, remove="uni.test/~chess")
    assert paths(db) == ["/", "/about", "/newsletter"]
    assert sitewalk.corrections(db=db, remove="/news/") == []
    crawl()
    assert paths(db) == whole


def test_bad_corrections_are_refused(crawl, db):
    crawl()
    with pytest.raises(InputError, match="would leave out the home page"):
        sitewalk.exclude(U, db=db)
    with pytest.raises(InputError, match="has no correction"):
        sitewalk.corrections(db=db, remove="/x")


def test_another_walk_decides_afresh_and_says_so(crawl, db, caplog):
    assert crawl(max_pages=2).stopped == "max-pages"
    assert crawl().pages == 5
    assert not caplog.records
    assert crawl(walk="bf").walk == "bf"
    assert "decided afresh" in caplog.text
    assert len(sitewalk.sites(db=db)) == 1


def test_split_finds_both_sites_and_the_links_between(db, tmp_path):
    sites = sitewalk.split(write_warc(tmp_path / "web.warc", WEB), db=db)
    assert [(site.site, site.pages) for site in sites] == [(U + "/", 5), (U + "/~chess/", 3)]
    assert sites[0].links_to_sites == {U + "/~chess/": 1}
    assert sitewalk.sites(db=db) == sites


def test_an_archive_made_in_a_session_answers_for_the_plain_urls(tmp_path, db):
    topics = [f"{U}/topic?t={n}" for n in range(3)]
    in_a_session = [f"{url}&sid=e0e578a0f0212f9330e525917d287562" for url in topics]
    web = {f"{U}/": html("Forum", *in_a_session)}
    web |= {url: html(f"Topic {n}", "/") for n, url in enumerate(in_a_session)}
    site = sitewalk.crawl(U, archives=[write_warc(tmp_path / "forum.warc.gz", web)], db=db)
    assert sorted(page.url for page in sitewalk.pages(site.site, db=db)) == [f"{U}/", *topics]
