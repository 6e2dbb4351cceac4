"""Each sort of site that shares a host, or has one to itself. Every page is tried as the seed."""

import pytest

from tests.support.sites import PATHS, assert_site, page, plain_site, rule_for, site
from tests.support.webs import html, redirect, word

ROOT = "https://acme.test/"
MENU = [ROOT, f"{ROOT}about.html", f"{ROOT}news.html", f"{ROOT}contact.html"]
THEME = [f"{ROOT}style.css"]
PRETTY = ("", "first/", "second/", "third/")


def part(path, affix="Acme", **template):
    """A directory in the main site's template."""
    return site(ROOT + path, affix, **{"css": THEME, "logo": ROOT, "menu": MENU, **template})


@pytest.mark.parametrize("css", [THEME, ["https://cdn.test/theme.css"], []])
@pytest.mark.parametrize("affix", ["Acme", ""])
def test_an_ordinary_site_with_people_projects_and_authors_stays_whole(css, affix):
    paths = ["people/ada/", "people/bo/", "projects/kite/", "author/cy/", "2019/", "users/7/"]
    web = site(ROOT, affix, css=css, links=[ROOT + path for path in paths])
    for path in paths:
        web |= part(path, affix, css=css, paths=PRETTY)
    assert_site(web, web, every_url=True)  # These pages all have one text.


def test_sections_with_their_own_submenu_and_name_stay_in():
    web = site(ROOT, "Acme", links=[f"{ROOT}projects/kite/"], more=[f"{ROOT}projects/"])
    web[f"{ROOT}projects/"] = page("Projects | Acme", css=THEME, logo=ROOT, menu=MENU)
    own = [f"{ROOT}projects/kite/{path}" for path in PATHS]
    web |= part("projects/kite/", "Kite | Acme", more=own)
    assert_site(web, web)


def test_a_bare_tree_with_no_link_back_is_crawled_whole():
    paths = ["a/", "a/b/", "a/b/c.html", "blog/", "blog/2020/x", "people/", "people/ada/", "z.html"]
    web = {ROOT + path: html(f"Page {word(n)}") for n, path in enumerate(paths)}
    web[ROOT] = html("Start", *web)
    assert_site(web, web, seeds=[ROOT])


def test_a_bare_site_whose_people_link_home_stays_whole():
    web = plain_site(ROOT, links=[f"{ROOT}people/ada/", f"{ROOT}lab/"], footer=[ROOT])
    web |= plain_site(f"{ROOT}people/ada/", footer=[ROOT]) | plain_site(
        f"{ROOT}lab/", footer=[ROOT]
    )
    assert_site(web, web)


@pytest.mark.parametrize("name", ["project", "kite", "qzx"])
def test_a_front_page_keeps_the_one_thing_that_it_lists_whatever_that_is_called(name):
    paths = [*PATHS, *(f"files/{word(n)}.html" for n in range(12))]
    listed = site(f"{ROOT}{name}/", "A Kite Flyer", css=THEME, paths=paths)
    index = {ROOT: page("Code", css=THEME, links=[f"{ROOT}?sort=name", f"{ROOT}{name}/"])}
    assert_site(index | listed, index | listed, seeds=[ROOT], every_url=True)


def test_projects_with_one_theme_on_a_host_with_no_root_page():
    kite = site(f"{ROOT}kite/", "kite", more=[f"{ROOT}yoyo/"])
    yoyo = site(f"{ROOT}yoyo/", "yoyo", more=[f"{ROOT}kite/"])
    finding = assert_site(kite | yoyo, kite)
    assert "another name" in rule_for(finding, f"{ROOT}yoyo/").reason


def test_a_plain_site_in_a_directory_does_not_claim_a_host_with_no_root_page():
    kite = plain_site(f"{ROOT}kite/", footer=[f"{ROOT}kite/"])
    finding = assert_site(kite | plain_site(f"{ROOT}yoyo/"), kite)
    assert [rule.prefix for rule in finding.site.rules if rule.include] == ["acme.test/kite/"]


def test_a_site_whose_root_page_is_only_missing_keeps_its_host():
    web = part("one/", more=[f"{ROOT}one/", f"{ROOT}two/"]) | part("two/", more=[f"{ROOT}one/"])
    web |= {url: page(f"{url} | Acme", css=THEME, menu=MENU, links=web) for url in MENU[1:]}
    assert rule_for(assert_site(web, web), ROOT).prefix == "acme.test/"


def test_projects_nested_in_their_organisation_s_site():
    names = ["kite", "yoyo", "hoop", "top", "ball"]
    listed = [f"{ROOT}{name}/" for name in names]
    main = site(ROOT, "Acme", more=listed)
    projects = [site(url, f"Acme {url[18:-1]}", logo=ROOT, more=[ROOT, *listed]) for url in listed]
    web = main | {url: body for project in projects for url, body in project.items()}
    finding = assert_site(web, main)
    assert [rule.prefix for rule in finding.site.rules if rule.include] == ["acme.test/"]
    assert "has its own name" in rule_for(finding, f"{ROOT}hoop/unseen.html").reason
    assert_site(web, projects[0])


def test_a_project_keeps_its_modules_versions_and_reference():
    inside = [f"{ROOT}kite/{path}" for path in ("tail/", "v1.2/", "apidocs/")]
    kite = site(f"{ROOT}kite/", "Kite", links=inside, more=inside[:1])
    for root, affix in zip(inside, ("Tail", "Manual 1.2", "Overview"), strict=True):
        kite |= site(root, affix)
    assert_site(site(ROOT, "Acme", links=[f"{ROOT}kite/"]) | kite, kite)


def test_a_project_whose_front_page_forwards_to_its_latest_version():
    latest = site(f"{ROOT}kite/latest/", "Kite 2", links=[f"{ROOT}kite/1.0/"])
    kite = latest | site(f"{ROOT}kite/1.0/", "Kite 1")
    web = site(ROOT, "Acme") | kite | {f"{ROOT}kite/": redirect("latest/")}
    assert assert_site(web, kite).site.home == f"{ROOT}kite/latest/"


@pytest.mark.parametrize("path", ["~adam/", "homes/adam/", "Info/Courses/Spring-96/CS5/"])
def test_hand_written_pages_on_a_university_host(path):
    own = plain_site(ROOT + path, links=[ROOT])
    department = plain_site(ROOT, links=[ROOT + path], footer=[ROOT])
    assert_site(department | own, own)
    assert_site(department | own, department)


def test_a_one_page_home_on_a_university_host():
    own = {f"{ROOT}homes/mel/": html("Mel", "https://far.test/", "https://wide.test/")}
    assert_site(plain_site(ROOT, links=list(own)) | own, own)


def test_a_department_in_a_directory_has_people_of_its_own():
    ada = site(f"{ROOT}physics/people/ada/", "Ada Byron")
    physics = site(f"{ROOT}physics/", "Physics", links=[f"{ROOT}physics/people/ada/"])
    web = site(ROOT, "Acme", links=[f"{ROOT}physics/"]) | physics | ada
    assert_site(web, physics)
    assert_site(web, ada)


ACCOUNT_TEMPLATES = {
    "own logo": {},
    "no logo": {"logo": None, "footer": [ROOT]},
    "the platform's logo": {"logo": ROOT},
    "the platform's bar": {"more": MENU},
    "the platform's name": {"affix": "{} | Acme", "footer": [ROOT]},
    "the platform's name, no logo": {"affix": "{} on Acme", "logo": None, "footer": [ROOT]},
}


@pytest.mark.parametrize("css", [THEME, ["https://cdn.test/theme.css"]])
@pytest.mark.parametrize("place", ["", "u/", "@"])
@pytest.mark.parametrize("template", ACCOUNT_TEMPLATES)
def test_accounts_on_a_platform_with_one_theme(template, place, css):
    options = {"affix": "{}'s notebook", "css": css, "paths": PRETTY, **ACCOUNT_TEMPLATES[template]}
    affix = options.pop("affix")
    roots = {name: f"{ROOT}{place}{name.lower()}/" for name in ("Ada", "Boris")}
    ada, boris = (site(url, affix.format(name), **options) for name, url in roots.items())
    platform = site(ROOT, "Acme", css=css, links=roots.values())
    assert_site(platform | ada | boris, ada)
    assert_site(platform | ada | boris, platform)


@pytest.mark.parametrize("css", [None, THEME])
def test_each_edition_of_a_conference_is_a_site(css):
    years = [f"{ROOT}{year}/" for year in (2018, 2019)]
    old, new = (site(url, f"AcmeConf {url[-5:-1]}", css=css, footer=years) for url in years)
    assert_site(old | new, old)
    assert_site(old | new | site(ROOT, "AcmeConf", links=years), old)
    web = old | new | {ROOT: redirect(years[1])}
    assert_site(web, old)
    assert assert_site(web, new).site.home == years[1]


def test_a_date_archive_is_part_of_its_blog():
    web = site(ROOT, "Acme", links=[f"{ROOT}2019/"]) | part("2019/", "2019 | Acme", paths=PRETTY)
    assert_site(web, web)


@pytest.mark.parametrize(
    ("path", "affix", "template"),
    [
        ("de/", "Acme", {"lang": "de", "css": THEME}),
        ("ja/", "アクメ", {"lang": "ja"}),
        ("pt-br/", "Acme Brasil", {}),
        ("cymraeg/", "Acme Cymru", {"lang": "cy", "css": THEME}),
    ],
)
def test_a_translation_is_part_of_its_site(path, affix, template):
    web = site(ROOT, "Acme", lang="en", more=[ROOT + path]) | site(ROOT + path, affix, **template)
    assert_site(web, web)


@pytest.mark.parametrize("folder", ["cs/", "it/", "physics/"])
@pytest.mark.parametrize("lang", ["en", ""])
@pytest.mark.parametrize(("name", "css"), [("Computing", THEME), ("Acme Computing", None)])
def test_a_directory_that_is_only_named_like_a_language_can_be_a_site(folder, lang, name, css):
    university = site(ROOT, "Acme", lang=lang, links=[ROOT + folder])
    department = site(ROOT + folder, name, lang=lang, css=css, footer=[ROOT])
    assert_site(university | department, department, seeds=list(department)[:2])
    assert_site(university | department, university, seeds=[ROOT])


def test_a_translation_that_declares_no_language_is_known_by_its_words():
    text = "Un testo per cui un lettore resterebbe qui. " * 12
    web = site(ROOT, "Acme", links=[f"{ROOT}it/"]) | site(f"{ROOT}it/", "Vertice", text=text)
    assert_site(web, web)


@pytest.mark.parametrize("folder", ["dev/", "next/", "2023/"])
def test_a_directory_that_is_only_named_like_a_version_or_a_year_can_be_a_site(folder):
    main, lodger = site(ROOT, "Acme", links=[ROOT + folder]), site(ROOT + folder, "Mel's pots")
    assert_site(main | lodger, main, seeds=[ROOT])


@pytest.mark.parametrize("path", ["docs/", "blog/", "docs/2.1/", "user-guide/", "hilfe/"])
def test_docs_or_a_blog_from_another_generator_are_part_of_the_site(path):
    web = site(ROOT, "Acme", more=[ROOT + path]) | site(ROOT + path, "Acme Handbook")
    assert_site(web, web)


def test_a_part_in_another_design_with_any_name_stays_if_it_has_the_menu():
    web = site(ROOT, "Acme", more=[f"{ROOT}zhurnal/"]) | part("zhurnal/", "Acme Журнал", css=None)
    assert_site(web, web)


def test_what_pages_show_outweighs_a_usual_name():
    lodger = site(f"{ROOT}blog/", "Mel's allotment")
    main = site(ROOT, "Acme", links=[f"{ROOT}blog/"])
    assert_site(main | lodger, main)
    assert_site(main | lodger, lodger)


def test_a_manual_on_a_host_of_many_sites_is_one_more():
    roots = [f"{ROOT}{name}/" for name in ("doc", "kite", "yoyo")]
    main, manual = site(ROOT, "Acme", more=roots), site(roots[0], "Acme Manual")
    web = main | manual | site(roots[1], "Kite") | site(roots[2], "Yoyo")
    assert_site(web, main)
    assert_site(web, manual)


def test_generated_reference_pages_are_part_of_their_project():
    reference = site(f"{ROOT}cpp/", "Acme: Classes", css=[f"{ROOT}cpp/doxygen.css"])
    web = site(ROOT, "Acme", links=[f"{ROOT}cpp/"]) | reference
    assert_site(web, web)


def test_a_slide_show_or_a_demo_is_a_page_of_the_site():
    demo = {f"{ROOT}snake/": page("Snake", css=[f"{ROOT}snake/game.css"])}
    web = site(ROOT, "Acme", links=list(demo)) | demo
    assert_site(web, web)


def test_an_entrance_page_belongs_with_what_it_leads_to():
    web = {ROOT: html("Welcome", "/gallery9/")} | site(f"{ROOT}gallery9/", "Mel's pots")
    assert_site(web, web)


def test_an_entrance_in_the_same_design_counts_once():
    head = f'<link rel="stylesheet" href="{THEME[0]}">'
    web = {ROOT: html("Welcome", "/gallery9/", head=head)}
    web |= site(f"{ROOT}gallery9/", "Mel's pots", css=THEME)
    reasons = {decision.url: decision.reason for decision in assert_site(web, web).decisions}
    assert reasons[f"{ROOT}gallery9/"].count("is all that its parent's front page leads to") == 1


def test_a_root_that_picks_a_language_by_script_is_not_the_home():
    head = '<link rel="alternate" hreflang="en" href="/en/">'
    web = {ROOT: html("Acme", text="Please wait", head=head)}
    web |= site(f"{ROOT}en/", "Acme", css=THEME, more=[f"{ROOT}de/"])
    web |= site(f"{ROOT}de/", "Acme", css=THEME, more=[f"{ROOT}en/"])
    assert assert_site(web, web, seeds=list(web)[1:]).site.home == f"{ROOT}en/"
    assert_site(web, web, seeds=[ROOT])


def test_a_wiki_and_a_forum_stay_whole():
    wiki = ("", "Main_Page", "User:Ada", "User:Ada/Drafts", "St._Ives", "Talk:Kite")
    forum = ("", "u/ada", "u/ada/posts", "users/12/bo", "t/kites/7", "viewtopic.php?t=3")
    web = site(ROOT, "Acme", links=[f"{ROOT}wiki/", f"{ROOT}talk/"])
    web |= part("wiki/", paths=wiki) | part("talk/", paths=forum)
    assert_site(web, web)


def test_a_portal_keeps_its_topics_and_not_the_agency_that_it_houses():
    tax, agency = f"{ROOT}tax/", f"{ROOT}bodies/rivers/"
    portal = site(ROOT, "Acme", more=[tax], links=[agency])
    portal |= part("tax/", "Tax | Acme", more=[tax + path for path in PATHS])
    rivers = site(agency, "Rivers Agency", css=THEME, footer=[ROOT])
    assert_site(portal | rivers, portal)
    assert_site(portal | rivers, rivers)


def test_a_profile_stays_in_when_a_second_spelling_or_a_plain_page_of_it_turns_up():
    ada = f"{ROOT}people/ada/"
    web = site(ROOT, "Acme", links=[ada]) | part("people/ada/", paths=[""])
    web[f"{ROOT}notes/one.html"] += '<a href="/late.html">late</a>'
    web[f"{ROOT}late.html"] = html("Late", "/people/ada", "/people/ada/cv.html")
    web[f"{ada}cv.html"] = html("CV")
    assert_site(web | {ada[:-1]: redirect(ada)}, web, seeds=[ROOT])


def test_a_lab_with_everything_its_own_is_carved_out_of_a_department():
    physics, lab = f"{ROOT}physics/", f"{ROOT}physics/optics/"
    department = site(physics, "Physics", links=[lab])
    own = site(lab, "Laser Lab", footer=[physics])
    web = site(ROOT, "Acme", links=[physics]) | department | own
    assert_site(web, department)
    assert_site(web, own)


@pytest.mark.parametrize(
    ("root", "path", "name"),
    [
        ("kite/", "kite-tail/", "Tail"),
        ("kite/", "tail/", "Tails for Kite"),
        ("~ada/", "x/", "Tail"),
    ],
)
def test_a_module_that_names_its_project_or_lies_in_an_account_stays_in_it(root, path, name):
    web = site(ROOT + root, "Flying", links=[ROOT + root + path]) | site(ROOT + root + path, name)
    assert_site(web, web)
