"""Each way in which sites show their arrangement, with addresses that give nothing away."""

import json
import random

import pytest

import sitewalk
from sitewalk.content.outline.arranging import arrange
from sitewalk.content.outline.survey import Member, Survey
from sitewalk.content.template import learn_template
from sitewalk.web.html import parse_page
from tests.support.commands import run
from tests.support.webs import word, write_warc

HOME = "http://a.test/"
GROUPS = {"Birds": range(1, 7), "Fish": range(7, 12), "Trees and shrubs": range(12, 16)}
GROUP_OF = {number: group for group, numbers in GROUPS.items() for number in numbers}
HUBS = {group: f"/x{word(100 + n)}" for n, group in enumerate(GROUPS)}


def link(number):
    return f'<a href="/{word(number)}">{word(number).title()}</a>'


def hub(group, label=None):
    return f'<a href="{HUBS[group]}">{label or group}</a>'


def items(links):
    return "<ul>" + "".join(f"<li>{each}</li>" for each in links) + "</ul>"


def page(title, body, margin="", head=""):
    return (
        f"<html><head><title>{title} | Field notes</title>{head}</head><body>"
        f'<header><a href="/">Field notes</a></header>{margin}'
        f"<main><h1>{title}</h1>{body}</main></body></html>"
    )


def prose(number):
    rng = random.Random(number)
    return "".join(f"<p>{' '.join(word(rng.randrange(9999)) for _ in range(40))}</p>" for _ in "ab")


def site(*, margin=lambda n: "", top=lambda n: "", head=lambda n: "", hubs=True, more=None):
    """Markup by path. Only the numbered pages are content."""
    web = {
        "/": page("Welcome", items(map(hub, GROUPS) if hubs else map(link, GROUP_OF)), margin(0))
    }
    for group, numbers in GROUPS.items() if hubs else ():
        web[HUBS[group]] = page(group, items(map(link, numbers)), margin(0))
    for n in GROUP_OF:
        web[f"/{word(n)}"] = page(word(n).title(), top(n) + prose(n), margin(n), head(n))
    return web | (more or {})


def outline_of(web):
    pages = [parse_page(HOME + path[1:], markup.encode()) for path, markup in web.items()]
    members = {p.url: Member(p.title, p.url.rpartition("/")[2].startswith("w")) for p in pages}
    survey = Survey(HOME, members, {}, learn_template(pages))
    for each in pages:
        survey.add(each)
    return arrange(survey)


def sections(web):
    titles = outline_of(web).titles
    return {number: titles.get(HOME + word(number)) for number in GROUP_OF}


def sidebar(group_markup):
    groups = "".join(group_markup(g, items(map(link, numbers))) for g, numbers in GROUPS.items())
    return lambda n: f'<nav class="q"><h2>Contents</h2>{groups}</nav>'


def nested(entry):
    tree = items(entry(g) + items(map(link, numbers)) for g, numbers in GROUPS.items())
    return lambda n: f'<nav class="q">{tree}</nav>'


def neighbours(n):
    before, after = (
        link(k).replace(word(k).title(), "{}") for k in (max(1, n - 1), min(15, n + 1))
    )
    return before.format("Zurück"), after.format("Weiter")


def lists_of(family, names):
    """Lists that cut across the groups, as writers, tags and months do."""
    return {
        f"/{family}/{name}": page(name, items(link(n) for n in GROUP_OF if n % len(names) == at))
        for at, name in enumerate(names)
    }


def terms(n):
    tags = (f'<a href="/tag/{TAGS[k % 4]}">{TAGS[k % 4]}</a>' for k in (n, n * n + 1))
    return f'<div class="z">{hub(GROUP_OF[n])} {" ".join(tags)}</div>'


WRITERS, TAGS = ["Ann", "Bo"], ["red", "green", "blue", "grey"]
WAYS = {
    "a nested menu": site(margin=nested(hub)),
    "a menu whose groups have no page": site(margin=nested(str), hubs=False),
    "a menu whose groups lead to their first page": site(
        margin=nested(lambda g: f'<a href="/{word(GROUPS[g][0])}">{g}</a>'), hubs=False
    ),
    "a numbered menu": site(margin=nested(lambda g: hub(g, f"{len(g)}. {g}"))),
    "captions": site(margin=sidebar(lambda g, pages: f'<p class="c">{g}</p>{pages}'), hubs=False),
    "headings": site(
        margin=sidebar(lambda g, pages: f"<div><h3>{g}</h3>{pages}</div>"), hubs=False
    ),
    "folds": site(
        margin=sidebar(lambda g, pages: f"<details><summary>{g}</summary>{pages}</details>"),
        hubs=False,
    ),
    "labels among the entries": site(
        margin=lambda n: (
            f"<nav>{items(e for g in GROUPS for e in (g, *map(link, GROUPS[g])))}</nav>"
        ),
        hubs=False,
    ),
    "drop-downs of bare links": site(
        margin=lambda n: (
            "<nav>"
            + items(f"{g}<div>{' '.join(map(link, GROUPS[g]))}</div>" for g in GROUPS)
            + "</nav>"
        ),
        hubs=False,
    ),
    "a breadcrumb": site(top=lambda n: f'<div><a href="/">Start</a> › {hub(GROUP_OF[n])}</div>'),
    "a breadcrumb with no pages behind it": site(
        top=lambda n: (
            '<nav class="breadcrumbs">'
            + items(['<a href="/">Start</a>', GROUP_OF[n], word(n).title()])
            + "</nav>"
        ),
        hubs=False,
    ),
    "a link up, between two that lead on": site(
        top=lambda n: f"<div>{hub(GROUP_OF[n], 'Hoch').join(neighbours(n))}</div>"
    ),
    "a category, beside a writer, tags and recent posts": site(
        top=lambda n: (
            f'<div><a href="/author/{WRITERS[n % 2]}">{WRITERS[n % 2]}</a> '
            f'{hub(GROUP_OF[n])} <a href="/t/{TAGS[n % 4]}">{TAGS[n % 4]}</a></div>'
        ),
        margin=lambda n: f"<nav><h2>Recent</h2>{items(map(link, (1, 7, 12)))}</nav>",
        more=lists_of("author", WRITERS) | lists_of("t", TAGS),
    ),
    "categories and tags in one line, which lists show for their entries too": site(
        top=terms,
        more=lists_of("tag", TAGS)
        | {
            HUBS[g]: page(g, "".join(f"<h2>{link(n)}</h2>{terms(n)}" for n in GROUPS[g]))
            for g in GROUPS
        },
    ),
    "lists alone, beside those of months": site(more=lists_of("2024", ["01", "02", "03"])),
    "lists of several pages, beside related pages": site(
        top=lambda n: items(link(k) for k in GROUPS[GROUP_OF[n]] if k != n),
        more={
            HUBS["Birds"]: page("Birds", items(map(link, (1, 2, 3)))),
            HUBS["Birds"] + "/seite-2.html": page("Birds, Seite 2", items(map(link, (4, 5, 6)))),
        },
    ),
    "a breadcrumb made from addresses": site(
        top=lambda n: (
            '<div><a href="/">Start</a> / '
            f"{hub(GROUP_OF[n], GROUP_OF[n].lower().replace(' ', '-'))}</div>"
        )
    ),
    "a table of contents on the home page": site(
        hubs=False,
        more={
            "/": page("All", "".join(f"<h2>{g}</h2>{items(map(link, GROUPS[g]))}" for g in GROUPS))
        },
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_site_is_arranged_by(way):
    assert sections(WAYS[way]) == GROUP_OF
    assert [(s.title, s.pages) for s in outline_of(WAYS[way]).sections] == [
        (group, len(numbers)) for group, numbers in GROUPS.items()
    ]


def test_what_does_not_arrange_a_site_makes_no_section():
    web = site(
        top=lambda n: (
            f"<div>{' '.join(neighbours(n))}</div>"
            f'<p>By <a href="/author/{WRITERS[n % 2]}">{WRITERS[n % 2]}</a></p>'
        ),
        margin=lambda n: f"<nav><h2>Recent</h2>{items(map(link, (1, 7, 12)))}</nav>",
        hubs=False,
        more=lists_of("author", WRITERS),
    )
    assert outline_of(web).sections == ()


def test_folders_are_the_last_resort_and_a_date_is_none():
    paths = [f"/{top}/{word(n)}" for n, top in enumerate(["birds/2023", "fish", "2023/10"] * 3)]
    web = {"/": page("Welcome", "")} | {path: page(path, prose(1)) for path in paths}
    assert [(s.title, s.pages) for s in outline_of(web).sections] == [("birds", 3), ("fish", 3)]


@pytest.mark.parametrize("seed", range(20))
def test_any_tangle_of_menus_and_trails_gives_a_tree(seed):
    rng = random.Random(seed)

    def tangle(depth):
        inner = (link(rng.randint(1, 15)) + (tangle(depth - 1) if depth else "") for _ in "ab")
        return items(inner)

    menu = f"<nav>{tangle(3)}</nav>"
    trails = {n: link(rng.randint(1, 4)) + link(rng.randint(1, 6)) for n in GROUP_OF}
    web = site(margin=lambda n: menu, top=lambda n: f'<p class="crumbs">{trails[n]}</p>')
    found = outline_of(web).sections
    held = [url for section in found for url in section.holds]
    assert len(held) == len(set(held))
    assert all(s.parent is None or s.parent < number for number, s in enumerate(found))
    at_top = sum(section.pages for section in found if section.parent is None)
    assert at_top == sum(url.startswith(f"{HOME}w") for url in held)


def crawled(web, db, folder):
    warc = write_warc(folder / "site.warc", {HOME + path[1:]: each for path, each in web.items()})
    return sitewalk.crawl(HOME, archives=warc, db=db, refresh=True)


def test_every_output_has_the_outline(db, tmp_path):
    tree = items(["Animals" + items(g + items(map(link, GROUPS[g])) for g in ("Birds", "Fish"))])
    tree += items(["Trees and shrubs" + items(map(link, GROUPS["Trees and shrubs"]))])
    crawled(site(margin=lambda n: f"<nav>{tree}</nav>", hubs=False), db, tmp_path)

    whole = json.loads(run("outline", "--db", db, "--json").stdout)
    assert (whole["url"], [each["pages"] for each in whole["sections"]]) == (HOME, [11, 4])
    assert whole["sections"][0]["sections"][1] == {
        "title": "Fish",
        "url": None,
        "pages": 5,
        "sections": [],
    }
    expected = {HOME + word(number): group for number, group in GROUP_OF.items()}
    in_graph = sitewalk.query(
        "MATCH (s:Section)-[:HOLDS]->(p:Page)<-[c:CONTAINS]-(:Site) WHERE c.section = s.title "
        "RETURN p.url AS url, s.title AS section",
        db=db,
    )
    for rows in (
        map(vars, sitewalk.pages(db=db)),
        sitewalk.texts(db=db),
        sitewalk.chunks(db=db),
        in_graph,
    ):
        assert {row["url"]: row["section"] for row in rows if row["section"]} == expected
    llms = sitewalk.export(format="llms-txt", out=tmp_path / "llms.txt", db=db).files[0].read_text()
    assert "## Animals › Fish\n" in llms


def test_metadata_places_a_page_that_nothing_else_does(tmp_path):
    said = '<meta property="article:section" content="{}">'.format
    crawled(site(head=lambda n: said(GROUP_OF[n]), hubs=False), tmp_path / "db", tmp_path)
    found = sitewalk.outline(db=tmp_path / "db").sections
    assert [(each.title, each.pages) for each in found] == [(g, len(GROUPS[g])) for g in GROUPS]


def test_key_pages_begin_with_the_sections_and_not_with_the_tags_in_the_menu(tmp_path):
    menu = items(f'<a href="/tag/{tag}">{tag}</a>' for tag in TAGS)
    web = site(top=terms, margin=lambda n: f"<nav>{menu}</nav>", more=lists_of("tag", TAGS))
    assert crawled(web, tmp_path / "db", tmp_path).key_pages[1:4] == [
        HOME + HUBS[g][1:] for g in GROUPS
    ]
