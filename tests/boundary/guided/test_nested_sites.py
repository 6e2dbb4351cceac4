"""Sites that are hard to tell from what lies around them, and parts that look like sites."""

import shlex

import pytest

import sitewalk
from sitewalk.boundary.scope import Scope
from tests.support.sites import PATHS, assert_site, page, plain_site, rule_for, site
from tests.support.webs import crawl_in_memory, html, members, word, write_warc

ROOT = "https://acme.test/"
MENU = [ROOT, f"{ROOT}about.html", f"{ROOT}news.html", f"{ROOT}contact.html"]
THEME = [f"{ROOT}style.css"]
LIKE_ROOT = {"css": THEME, "logo": ROOT, "menu": MENU}
MANY = ["", *(f"{word(n)}.html" for n in range(40))]


def prefixes(finding):
    return [rule.prefix for rule in finding.site.rules if rule.include]


@pytest.mark.parametrize("css", [THEME, None])
def test_a_small_umbrella_does_not_swallow_a_large_project(css):
    umbrella = site(ROOT, "Acme", paths=PATHS[:3], more=[f"{ROOT}kite/"])
    kite = site(f"{ROOT}kite/", "Acme Kite", paths=MANY, css=css, footer=[ROOT], logo=None)
    assert_site(umbrella | kite, umbrella)
    assert_site(umbrella | kite, kite, seeds=list(kite)[:3])


@pytest.mark.parametrize("logo", [True, None, ROOT])
@pytest.mark.parametrize("name", ["Kite", "Acme Kite"])
def test_a_sister_project_in_its_parent_s_theme(name, logo):
    main = site(ROOT, "Acme", more=[f"{ROOT}kite/"])
    kite = site(f"{ROOT}kite/", name, css=THEME, logo=logo, footer=[ROOT])
    assert_site(main | kite, main)
    assert_site(main | kite, kite)


def test_a_nested_site_with_no_stylesheet():
    main = site(ROOT, "Acme", links=[f"{ROOT}mel/"])
    assert_site(main | site(f"{ROOT}mel/", "Mel's pots", css=(), logo=None), main)


@pytest.mark.parametrize(("affix", "menu"), [("", None), ("Mel's pots", ())])
def test_plain_pages_with_only_a_menu_or_only_a_name_stay_in_with_a_doubt(affix, menu):
    web = site(ROOT, "Acme", links=[f"{ROOT}mel/"])
    web |= site(f"{ROOT}mel/", affix, css=(), logo=None, menu=menu)
    [doubt] = assert_site(web, web, seeds=[ROOT]).site.doubts
    assert (doubt.prefix, doubt.include, doubt.pages) == ("acme.test/mel/", True, 5)


@pytest.mark.parametrize("css", [THEME, [*THEME, f"{ROOT}projects/kite/a.css"]])
@pytest.mark.parametrize("affix", ["Kite", "Kite | Acme"])
def test_a_project_s_pages_in_the_site_s_menu_and_design_stay_in(affix, css):
    root = f"{ROOT}projects/kite/"
    web = site(ROOT, "Acme", links=[root])
    web |= site(root, affix, css=css, logo=ROOT, menu=MENU, footer=[root + p for p in PATHS[:3]])
    assert_site(web, web)


def account(holder, name, menu):
    root = f"{ROOT}{holder}{name.lower()}"
    tabs = {root: "", f"{root}/videos": " - Videos", f"{root}/about": " - About"}
    return {
        url: page(f"{name} Club{tab} - Acme", css=THEME, logo=ROOT, menu=menu, links=tabs)
        for url, tab in tabs.items()
    }


@pytest.mark.parametrize(("holder", "more"), [("channel/", ["channel/"]), ("on/", []), ("", [])])
def test_an_account_in_its_platform_s_design(holder, more):
    more = [ROOT + path for path in more]
    rowing, chess = (account(holder, name, MENU + more) for name in ("Rowing", "Chess"))
    platform = site(ROOT, "Acme", more=more, links=[*list(rowing)[:1], *list(chess)[:1]])
    finding = assert_site(platform | rowing | chess, rowing)
    assert prefixes(finding) == [f"acme.test/{holder}rowing/"]
    assert finding.site.home == f"{ROOT}{holder}rowing"
    assert_site(platform | rowing | chess, platform | rowing | chess, seeds=[ROOT])


def test_a_product_with_tabs_stays_in_its_shop_and_is_a_doubt_that_a_command_settles(db, tmp_path):
    kite = account("range/", "Kite", [*MENU, f"{ROOT}range/"])
    web = site(ROOT, "Acme", more=[f"{ROOT}range/"], links=kite) | kite
    warc = write_warc(tmp_path / "web.warc", web)
    found = sitewalk.crawl(next(iter(kite)), archives=warc, db=db)
    [doubt] = found.doubts
    assert (found.pages, doubt.prefix, doubt.include) == (8, "acme.test/range/kite/", True)
    assert doubt.pages == 3
    assert 0.5 <= doubt.confidence < 0.9
    assert shlex.split(doubt.command)[:5] == ["sitewalk", "exclude", doubt.prefix, "--site", ROOT]
    corrected = sitewalk.exclude(doubt.prefix, db=db)
    assert (corrected.pages, corrected.doubts) == (5, [])


def test_a_clear_site_has_no_doubt():
    web = site(ROOT, "Acme", links=[f"{ROOT}kite/", f"{ROOT}team/"])
    web |= site(f"{ROOT}kite/", "Kite") | site(f"{ROOT}team/", "Acme", **LIKE_ROOT)
    assert crawl_in_memory(web, ROOT).site.doubts == ()


def club(number, name, form):
    urls = [f"{ROOT}{form.partition('?')[0]}?id={number}"]
    urls += [ROOT + form.format(id=number, tab=tab) for tab in ("events", "crew", "join")]
    return {
        url: page(
            f"{word(n)} | {name}", css=[f"{ROOT}themes/{number}.css"], menu=urls, footer=[ROOT]
        )
        for n, url in enumerate(urls)
    }


@pytest.mark.parametrize("folder", ["", "all/"])
@pytest.mark.parametrize("form", ["club.php?id={id}&tab={tab}", "index.php?tab={tab}&id={id}&x=1"])
def test_a_site_that_a_parameter_names(folder, form):
    rowing, chess = club(1, "Rowing", folder + form), club(12, "Chess", folder + form)
    platform = site(ROOT, "Acme", links=[next(iter(rowing)), next(iter(chess))])
    finding = assert_site(platform | rowing | chess, rowing)
    assert finding.site.home == next(iter(rowing))
    assert not any(map(Scope(finding.site.rules).contains, platform | chess))
    assert_site(platform | rowing | chess, platform)


def test_a_wiki_s_title_parameter_names_no_site():
    web = {}
    for name in map(word, range(8)):
        views = [f"{ROOT}w.php?title={name}{end}" for end in ("", "&do=edit", "&do=log")]
        for number, url in enumerate(views):
            web[url] = page(f"{name} - {number} - Acme", links=views, **LIKE_ROOT)
    web |= site(ROOT, "Acme", links=list(web)[::3])
    finding = assert_site(web, web, seeds=[ROOT, *list(web)[:3]], every_url=True)
    assert prefixes(finding) == ["acme.test/"]


def test_two_hosts_with_one_top_bar():
    guide, blog = "https://guide.acme.test/", "https://blog.acme.test/"
    bar = [ROOT, guide, "https://forum.acme.test/", blog, "https://shop.acme.test/"]
    web = {}
    for root in (guide, blog):
        own = [root + path for path in MANY[:9]]
        web |= site(root, f"{root[8:12]} | Acme", paths=MANY[:9], logo=None, menu=bar, more=own)
    assert_site(web, web)


@pytest.mark.parametrize("folder", ["wiki/", "lore/"])
def test_one_application_under_two_prefixes_stays_whole(folder):
    tools = [f"{ROOT}w/index.php?do={name}" for name in ("edit", "log", "login")]
    template = {"css": [f"{ROOT}w/load.css"], "logo": ROOT + folder}
    wiki = site(ROOT + folder, "Lore", more=tools, **template)
    menu = [*list(wiki)[:4], *tools]
    wiki |= {url: page(f"{url[-4:]} | Lore", menu=menu, **template) for url in tools}
    main = site(ROOT, "Acme", more=[ROOT + folder], links=tools[:1])
    for seed in (ROOT, ROOT + folder, tools[1]):
        found = members(crawl_in_memory(main | wiki, seed))
        if folder == "wiki/":
            assert found == set(main | wiki)
        else:
            assert found == set(main if seed == ROOT else wiki)


def frameset(*urls):
    frames = "".join(f'<frame src="{url}">' for url in urls)
    return f"<html><head><title>Welcome</title></head><frameset>{frames}</frameset></html>"


@pytest.mark.parametrize("inside", [f"{ROOT}a/pots/", "https://isp.example/~mel/"])
def test_a_front_page_of_frames_leads_into_its_site(inside):
    web = {ROOT: frameset(inside)} | site(inside, "Mel's pots")
    assert_site(web | site("https://isp.example/", "Provider"), web, seeds=[ROOT])


def test_a_site_made_of_frames_in_a_directory():
    root = f"{ROOT}cleo/"
    rooms = [f"{root}{word(n)}/room.html" for n in range(4)]
    web = {root: frameset("menu.html", rooms[0]), f"{root}menu.html": html("Menu", root, *rooms)}
    web |= {url: html(url[-14:], f"{root}menu.html") for url in rooms}
    assert prefixes(assert_site(web, web)) == ["acme.test/cleo/"]


@pytest.mark.parametrize("link", [ROOT, "/gone.html", "/search/"])
@pytest.mark.parametrize("path", ["kite/", "docs/", "old/kite/"])
def test_a_microsite_does_not_claim_a_host_that_shows_nothing_else(path, link):
    web = plain_site(ROOT + path, paths=PATHS[:4], footer=[ROOT + path, link])
    assert rule_for(assert_site(web, web), ROOT + path).prefix == f"acme.test/{path}"
