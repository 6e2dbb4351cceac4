"""Ordinary sites with parts that look like sites, and the doubts about close calls."""

import pytest

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.judge import Judge
from tests.support.sites import PATHS, assert_site, page, rule_for, site
from tests.support.webs import crawl_in_memory, members, word

ROOT = "https://acme.test/"
MENU = [ROOT, f"{ROOT}about.html", f"{ROOT}news.html", f"{ROOT}contact.html"]
THEME = [f"{ROOT}style.css"]


def album(root, title, *, has_strip=False):
    """As a tool makes it, with a home button between "previous" and "next"."""
    urls = [f"{root}slides/img_{number}.html" for number in range(6)]
    head = f'<link rel="stylesheet" href="{root}res/album.css">'
    web = {root: page(title, css=[f"{root}res/album.css"], links=urls, text="")}
    for number, url in enumerate(urls):
        strip = "".join(f'<a href="{other}"><img src="t.gif"></a>' for other in urls * has_strip)
        web[url] = (
            f'<title>img_{number} | {title}</title>{head}<a href="{urls[number - 1]}">&lt;</a>'
            f'<a href="{root}"><img src="../res/home.gif"></a>'
            f'<a href="{urls[(number + 1) % 6]}">&gt;</a><img src="img_{number}.jpg">{strip}'
        )
    return web


@pytest.mark.parametrize("has_strip", [False, True])
@pytest.mark.parametrize(
    ("path", "title"), [("regatta/", "Regatta"), ("2023/", "Summer 2023"), ("x/y/", "Our trip")]
)
def test_an_album_is_part_of_the_site_that_lists_it(path, title, has_strip):
    web = site(ROOT, "Acme", links=[ROOT + path]) | album(ROOT + path, title, has_strip=has_strip)
    assert_site(web, web, seeds=[ROOT, ROOT + path, list(web)[-1]])


@pytest.mark.parametrize("name", ["CLUB", "Welcome to CLUB"])
def test_a_section_in_an_older_layout(name):
    root = f"{ROOT}projects/"
    urls = [root + path for path in PATHS]
    web = site(ROOT, name, links=[root])
    for number, url in enumerate(urls):
        title = f"CLUB >> Projects: {word(number)}"
        web[url] = page(title, css=[f"{root}old.css"], menu=[*MENU[:3], *urls], logo=root)
    assert_site(web, web)


@pytest.mark.parametrize("title", ["{}", "{} | Acme", "{} | Boats"])
def test_three_topics_that_link_to_each_other(title):
    urls = [f"{ROOT}boats/{path}" for path in ("", "a.html", "b.html")]
    web = site(ROOT, "Acme", links=urls[:1])
    web |= {url: page(title.format(word(n)), css=THEME, links=urls) for n, url in enumerate(urls)}
    assert_site(web, web)


def test_a_guide_with_its_own_menu_and_style():
    web = site(ROOT, "Acme", more=[f"{ROOT}x/"]) | site(f"{ROOT}x/", "Acme Developer's Guide")
    assert_site(web, web)


@pytest.mark.parametrize("name", ["Kite", "Kite Reference"])
def test_a_manual_in_two_directories_is_whole_from_either(name):
    small, large = f"{ROOT}intro/", f"{ROOT}lang/"
    many = ["", *(f"{word(n)}.html" for n in range(12))]
    web = site(small, "Kite", links=[large + path for path in many[:5]])
    web |= site(large, name, paths=many, links=[small + path for path in PATHS])
    assert_site(web, web, seeds=[small, large])


def test_a_large_project_below_an_umbrella_in_a_directory_is_carved_out_or_doubted():
    root, many = f"{ROOT}org/", ["", *(f"{word(n)}.html" for n in range(30))]
    umbrella = site(root, "Toys", links=[f"{root}kite/"])
    web = umbrella | site(f"{root}kite/", "Toys Kite", paths=many, footer=[root])
    finding = crawl_in_memory(web, root)
    doubted = [doubt.prefix for doubt in finding.site.doubts]
    assert members(finding) == set(umbrella) or doubted == ["acme.test/org/kite/"]


def judging(monkeypatch, scores):
    """Gives the sections of these names these scores, and leaves the rest to the signals."""
    nested = Judge.nested

    def fixed(self, case):
        score = scores.get(case.name) if case.inner else None
        return nested(self, case) if score is None else Judgement(score, ((score, "is odd"),))

    monkeypatch.setattr(Judge, "nested", fixed)


@pytest.mark.parametrize(("score", "is_kept", "confidence"), [(0.5, True, 0.38), (1, False, 0.73)])
def test_a_close_call_on_a_few_pages_is_a_doubt(monkeypatch, score, is_kept, confidence):
    many = ["", *(f"{word(n)}.html" for n in range(120))]
    web = site(ROOT, "Acme", paths=many, links=[f"{ROOT}x/"])
    web |= site(f"{ROOT}x/", "Kite", paths=PATHS[:4])
    judging(monkeypatch, {"x": score})
    [doubt] = crawl_in_memory(web, ROOT).site.doubts
    assert (doubt.prefix, doubt.include) == ("acme.test/x/", is_kept)
    assert (doubt.confidence, doubt.pages) == (confidence, 4)


@pytest.mark.parametrize("score", [0.3, 1])
def test_many_like_sections_are_one_doubt_about_their_folder(monkeypatch, score):
    names = [word(n) for n in range(10)]
    roots = [f"{ROOT}trips/{name}/" for name in names]
    web = site(ROOT, "Acme", links=roots)
    for root, name in zip(roots, names, strict=True):
        web |= album(root, name)
    judging(monkeypatch, dict.fromkeys(names, score) | {"trips": -9, "slides": -9})
    [doubt] = crawl_in_memory(web, ROOT).site.doubts
    assert (doubt.prefix, doubt.pages) == ("acme.test/trips/", 70)
    assert "holds 10 like sections" in doubt.reason


def test_a_section_that_follows_another_out_is_no_surer_than_that_one(monkeypatch):
    tools = [f"{ROOT}w/{name}.php" for name in ("edit", "log", "login")]
    template = {"css": [f"{ROOT}w/load.css"], "logo": f"{ROOT}lore/"}
    wiki = site(f"{ROOT}lore/", "Lore", **template)
    wiki |= {url: page(f"{url[-7:]} | Lore", menu=list(wiki)[:4], **template) for url in tools}
    judging(monkeypatch, {"lore": 1})
    finding = crawl_in_memory(site(ROOT, "Acme", links=[f"{ROOT}lore/", *tools]) | wiki, ROOT)
    follower = rule_for(finding, tools[0])
    assert (follower.include, follower.confidence) == (False, 0.73)
