"""Each piece of evidence has a fitted weight, and a small web in which the walk meets it."""

import re
from pathlib import Path

import pytest

from sitewalk.boundary.guided import judge, signals
from sitewalk.boundary.guided.evidence import apart, explaining, fitted_weights, together, weigh
from tests.support.sites import page, plain_site, site
from tests.support.webs import crawl_in_memory, html, word

ROOT, BLOG = "https://acme.test/", "https://blog.acme.test/"
MENU = [ROOT, f"{ROOT}about.html", f"{ROOT}news.html", f"{ROOT}contact.html"]
THEME = [f"{ROOT}style.css"]


def nested(path, affix, *, in_menu=True, ours=None, **template):
    """The main site with one directory in it."""
    main = site(ROOT, "Acme", **{"more" if in_menu else "links": [ROOT + path]}, **(ours or {}))
    return main | site(ROOT + path, affix, **template)


def beside(other, affix, *, first=ROOT, **template):
    """The main site and another host, each linking to the other from its menu."""
    return site(first, "Acme", more=[other]) | site(other, affix, **{"more": [first], **template})


def in_a_project(**ways):
    return site(f"{ROOT}kite/", "Kite", **ways) | site(f"{ROOT}kite/x/", "Tail")


def many_people():
    people = [f"{ROOT}people/{word(n)}/" for n in range(12)]
    web = site(ROOT, "Acme", links=people)
    return web | {url: body for root in people for url, body in site(root, root[25:-1]).items()}


AWAY = [f"https://{name}.example/about" for name in ("a", "b", "c")]
LIKE_ROOT = {"css": THEME, "logo": ROOT, "menu": MENU}
MANY = ["", *(f"{word(n)}.html" for n in range(20))]
CASES = {
    "identity named_after_directory own_logo off_the_menu": nested("kite/", "Kite", in_menu=False),
    "shared_stylesheets shared_name parents_logo shared_menu parents_template": (
        nested("x/", "Acme", **LIKE_ROOT)
    ),
    "outgrows": nested("x/", "Acme Kite", paths=MANY),
    "own_menu": nested("x/", ""),
    "identity_in_one_theme own_logo_in_one_theme": nested("x/", "Kite", css=THEME),
    "identity_under_one_bar": nested("x/", "Kite", more=MENU),
    "branded_part": nested("x/", "Acme User Guide"),
    "named_as_a_part": nested("x/", "User Guide"),
    "named_elsewhere": nested("kite/", "Kite", footer=["https://code.example/acme/kite"]),
    "same_release": site(ROOT, "Acme 1.2.3", more=[f"{ROOT}x/"]) | site(f"{ROOT}x/", "Kite 1.2.3"),
    "few_pages": nested("x/", "", paths=["", "a.html", "b.html"]),
    "deep": nested("x/y/", "Kite"),
    "version_name": nested("dev/", "Kite"),
    "language_name": nested("pt-br/", "Kite"),
    "shared_frame": nested("x/", "Kite", footer=AWAY, ours={"footer": AWAY}),
    "menu_leads_out": nested("x/", "Kite", menu=[f"{ROOT}{n}.html" for n in "abc"]),
    "nothing_around": site(f"{ROOT}kite/", "Kite"),
    "own_versions": nested("kite/", "Kite", paths=["2.0/", "2.0/a.html"])
    | {f"{ROOT}kite/": html("", head='<meta http-equiv="refresh" content="0; url=2.0/">')},
    "version": nested("v1.2/", "Manual"),
    "in_a_version": nested("v1.2/x/", "Manual"),
    "edition": nested("2019/", "Acme 2019"),
    "translation": nested("ja/", "アクメ", lang="ja"),
    "generated_reference": nested("x/", "Classes", css=[f"{ROOT}x/doxygen.css"]),
    "own_reference": nested("x/", "Acme Classes", css=[f"{ROOT}x/doxygen.css"]),
    "lone_page": site(ROOT, "Acme", links=[f"{ROOT}x/"]) | {f"{ROOT}x/": page("Snake")},
    "plain_pages": plain_site(ROOT, links=[f"{ROOT}x/"]) | plain_site(f"{ROOT}x/"),
    "entrance": {ROOT: html("Welcome", "/pots/")} | site(f"{ROOT}pots/", "Mel's pots"),
    "account": nested("~ada/", "Acme", **LIKE_ROOT),
    "entry_on_a_plain_host list_of_owners no_front_page": (
        plain_site(ROOT, links=[f"{ROOT}homes/ada/"]) | plain_site(f"{ROOT}homes/ada/")
    ),
    "usual_part": nested("docs/", "Acme Docs"),
    "usual_name": nested("blog/", "Mel", in_menu=False),
    "module_in_the_menu": in_a_project(more=[f"{ROOT}kite/x/"]),
    "stranger_in_a_project": in_a_project(links=[f"{ROOT}kite/x/"]),
    "module": site(f"{ROOT}kite/", "Kite"),
    "among_sites unseen_sibling unseen": many_people(),
    "both_ways one_menu one_top_bar": beside(BLOG, "Blog", menu=MENU, more=[BLOG], logo=None),
    "other_menu": beside(BLOG, "Blog"),
    "one_way": beside(BLOG, "Blog", more=()),
    "one_name": beside(BLOG, "Acme"),
    "other_name": beside(f"{ROOT}yoyo/", "Yoyo", first=f"{ROOT}kite/"),
    "language_host": beside("https://de.acme.test/", "Akme", lang="de"),
    "other_year": beside("https://2019.acme.test/", "Acme", first="https://2018.acme.test/"),
}


@pytest.mark.parametrize("names", CASES)
def test_the_walk_meets_the_evidence_and_its_weight_is_on_its_side(names, monkeypatch):
    met = {}

    def recording(evidence, weights):
        met.update((piece.name, piece.side) for piece in evidence)
        return weigh(evidence, weights)

    monkeypatch.setattr(judge, "weigh", recording)
    crawl_in_memory(CASES[names], next(iter(CASES[names])))
    for name in names.split():
        assert fitted_weights()[name] * met[name] > 0


def test_every_weight_belongs_to_a_signal_and_earns_something():
    source = "".join(path.read_text() for path in Path(signals.__file__).parent.glob("*.py"))
    given = set(re.findall(r'(?:apart|together)\(\s*"(\w+)"', source))
    assert given <= set(fitted_weights())
    assert [name for name in fitted_weights() if f'"{name}"' not in source] == [
        "unread",
        "discount",
    ]
    assert all(fitted_weights().values())


WEIGHTS = {"a": 3.0, "b": -1.0, "c": -1.5, "d": -2.5, "e": 9.0, "discount": 0.5}


def test_weights_add_up_to_a_chance():
    judgement = weigh([together("b", "is like it"), apart("a", "differs")], WEIGHTS)
    assert (judgement.is_separate, judgement.confidence) == (True, 0.88)
    assert judgement.grounds() == "differs, though it is like it"


def test_a_close_call_keeps_a_section_in_and_says_how_likely_that_is_right():
    judgement = weigh([together("d", "is like it"), apart("a", "differs")], WEIGHTS)
    assert (judgement.is_separate, judgement.confidence) == (False, 0.38)
    assert judgement.grounds() == "is like it, though it differs (a close call)"


def test_an_explanation_discounts_the_pages_and_enough_of_them_still_outweigh_it():
    version = explaining(together("d", "is a version"))
    assert weigh([version, apart("a", "differs")], WEIGHTS).score == -1
    assert weigh([version, apart("e", "is another's")], WEIGHTS).is_separate


def test_a_judgement_is_no_surer_than_the_one_that_it_repeats():
    follows = apart("e", "is like its companion", rests_on=0.7)
    assert weigh([follows], WEIGHTS).confidence == 0.7
    assert weigh([follows, apart("a", "differs")], WEIGHTS).confidence == 0.95
