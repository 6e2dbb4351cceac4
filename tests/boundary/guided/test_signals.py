"""Each signal has a small web that comes out right with it and wrong without it."""

from functools import partial

import pytest

from sitewalk.boundary import guided
from sitewalk.boundary.guided.judge import SIGNAL_NAMES
from tests.support.sites import page, plain_site, site
from tests.support.webs import crawl_in_memory, html, members, word

ROOT, BLOG = "https://acme.test/", "https://blog.acme.test/"
MENU = [ROOT, f"{ROOT}about.html", f"{ROOT}news.html", f"{ROOT}contact.html"]
THEME = [f"{ROOT}style.css"]
NO_MENU = {"menu": (), "logo": None}


def nested(path, affix, *, stays, in_menu=True, **template):
    """The main site with one directory in it."""
    main = site(ROOT, "Acme", **{"more" if in_menu else "links": [ROOT + path]})
    inner = site(ROOT + path, affix, **template)
    return main | inner, ROOT, main | inner if stays else main


def beside(other, affix, *, joins, first=ROOT, ours=None, **template):
    """The main site and another host, each linking to the other from its menu."""
    main = site(first, "Acme", **{"more": [other], **(ours or {})})
    second = site(other, affix, **{"more": [first], **template})
    return main | second, first, main | second if joins else main


def on_plain_host(path, inner, *, stays):
    main = plain_site(ROOT, links=[ROOT + path])
    return main | inner, ROOT, main | inner if stays else main


def lone_demo():
    demo = page("Snake", css=[f"{ROOT}snake/game.css"])
    web = site(ROOT, "Acme", links=[f"{ROOT}snake/"]) | {f"{ROOT}snake/": demo}
    return web, f"{ROOT}snake/", web


def behind_an_entrance():
    web = {ROOT: html("Welcome", "/pots/")} | site(f"{ROOT}pots/", "Mel's pots")
    return web, ROOT, web


def module_of_a_project():
    kite = site(f"{ROOT}kite/", "Kite", more=[f"{ROOT}kite/tail/"])
    kite |= site(f"{ROOT}kite/tail/", "Tail")
    return kite, f"{ROOT}kite/", kite


def two_sites_in_a_folder():
    kite = site(f"{ROOT}made/kite/", "Kite", css=(), logo=None, more=[f"{ROOT}made/yoyo/"])
    yoyo = site(f"{ROOT}made/yoyo/", "Yoyo", css=(), logo=None, more=[f"{ROOT}made/kite/"])
    return kite | yoyo, f"{ROOT}made/kite/", kite


def last_of_many_people():
    people = [f"{ROOT}people/{word(n)}/" for n in range(20)]
    main = site(ROOT, "Acme", links=people)
    web = main | {url: body for root in people for url, body in site(root, root[25:-1]).items()}
    return web | plain_site(people[-1], paths=[""], footer=[ROOT]), ROOT, main


ONE_MENU = {"menu": MENU[:3], "more": [BLOG]}
CASES = {
    "stylesheets": ("its own stylesheets", nested("x/", "", stays=False, **NO_MENU)),
    "site_name": (
        'its own name "Kites"',
        nested("x/", "Kites", stays=False, css=THEME, logo=None),
    ),
    "named_after_directory": (
        "is named in its titles",
        nested("kite/", "Kite", stays=False, css=THEME, logo=None, footer=[ROOT]),
    ),
    "logo": ("logo that leads to its own", nested("x/", "", stays=False, css=THEME, menu=())),
    "shared_menu": (
        "repeats its parent's menu",
        nested("x/", "Kites", stays=True, menu=MENU, logo=None),
    ),
    "own_menu": ("has its own menu", nested("x/", "", stays=False, css=THEME, logo=None)),
    "way_back": (
        "links back from 5 of 5",
        nested("x/", "", stays=True, footer=[ROOT], **NO_MENU),
    ),
    "off_the_menu": (
        "missing from its parent's menu",
        nested(
            "ada/", "Ada | Acme", stays=False, in_menu=False, css=THEME, logo=None, footer=[ROOT]
        ),
    ),
    "edition": (
        "names the year 2019",
        nested("2019/", "Acme 2019", stays=False, css=THEME, logo=None, footer=[ROOT]),
    ),
    "translation": ("in one language", nested("ja/", "アクメ", stays=True, lang="ja")),
    "generated_reference": (
        "generated reference",
        nested("cpp/", "Acme Classes", stays=True, css=[f"{ROOT}cpp/doxygen.css"], logo=None),
    ),
    "lone_page": ("only one page", lone_demo()),
    "plain_pages": (
        "as plain as the pages around",
        on_plain_host("x/", site(f"{ROOT}x/", "Kites", css=(), **NO_MENU), stays=True),
    ),
    "entrance": ("all that its parent's front page leads to", behind_an_entrance()),
    "account": (
        "personal account",
        nested("~ada/", "Acme", stays=False, in_menu=False, css=THEME, logo=ROOT, menu=MENU),
    ),
    "list_of_owners": (
        "an entry of /homes/",
        on_plain_host("homes/ada/", plain_site(f"{ROOT}homes/ada/"), stays=False),
    ),
    "version": ("like a version", nested("v1.2/", "Manual", stays=True)),
    "usual_part": ("usual part of a site (/docs/)", nested("docs/", "Acme Docs", stays=True)),
    "inside_a_project": ("within one owner's directory", module_of_a_project()),
    "no_front_page": ("acme.test/made/kite/ is a site of its own", two_sites_in_a_folder()),
    "siblings": ("sampled sites", last_of_many_people()),
    "both_ways": ("links back from", beside(BLOG, "Blog", joins=True, **ONE_MENU)),
    "one_menu": ("carries the same menu", beside(BLOG, "Blog", joins=True, **ONE_MENU)),
    "one_name": ('carries the name "Acme"', beside(BLOG, "Acme", joins=True)),
    "one_design": (
        "the same stylesheets",
        beside("https://acme.example/", "Acme", joins=True, css=THEME),
    ),
    "language_host": (
        "in another language",
        beside("https://de.acme.test/", "Akme", joins=True, lang="de"),
    ),
    "other_year": (
        "is for 2019, not 2018",
        beside("https://2019.acme.test/", "Acme", joins=False, first="https://2018.acme.test/"),
    ),
    "other_domain": ("on another domain", beside("https://acme.example/", "Acme", joins=False)),
}


@pytest.mark.parametrize("signal", SIGNAL_NAMES)
def test_the_signal_decides_its_case_and_says_so(signal, monkeypatch):
    clause, (web, seed, expected) = CASES[signal]
    finding = crawl_in_memory(web, seed)
    assert members(finding) == set(expected)
    assert any(clause in item.reason for item in (*finding.site.rules, *finding.decisions))

    monkeypatch.setattr(guided, "GuidedWalk", partial(guided.GuidedWalk, muted=[signal]))
    assert members(crawl_in_memory(web, seed)) != set(expected)
