"""No word overrules a page, and the budget and the kinds hold on sites of any make."""

import shlex
from random import Random

import pytest

import sitewalk
from benchmarks.content.captures import Site
from sitewalk.boundary.scope import correction
from sitewalk.content.template import learn_template
from sitewalk.web.html import parse_page
from sitewalk.web.responses import read_response
from tests.content import applications as apps
from tests.content.applications import A, canonical, link, name, prose, themed
from tests.support.commands import run, run_json
from tests.support.server import serving
from tests.support.webs import Reply, as_response, redirect, word

LOADED = """edit login delete diff raw patch register history print share social comment sidebar
search cart user tag archive author feed export nav-item footer menu related cookie"""


def judged(web, **options):
    """The site, its decisions by path, and the paths that were asked for."""
    answer = web if callable(web) else web.get

    def fetch(url):
        return read_response(as_response(url, answer(url.removeprefix(A))))[0]

    (site, decisions), asked = Site("a", {"seed": A, "content": ()}, fetch).judged(**options)
    pages = {d.url.removeprefix(A): d for d in decisions if d.in_site}
    return site, pages, [url.removeprefix(A) for url in asked]


def with_home(web, listed=None):
    links = "".join(link(path, f"{word(n)} story") for n, path in enumerate(listed or web))
    return web | {"/": page("Home", f"<p>{prose('home')}</p>{links}")}


def page(title, body, head=""):
    return themed(title, body, f'{head}<link rel="stylesheet" href="/site.css">', menu=["/"])


def content(pages):
    return {path for path, decision in pages.items() if decision.kind == "content"} - {"/"}


@pytest.mark.parametrize("seed", range(6))
def test_renaming_paths_classes_and_labels_keeps_the_content_and_its_prose(seed, tmp_path):
    rng = Random(seed)
    words = (
        rng.sample(LOADED.split(), 9) if seed % 3 else [word(n) for n in rng.sample(range(999), 9)]
    )
    posts, lists, copy, form, key, wrapper, box, tab, other_tab = words
    address = rng.choice([f"/{posts}/{{}}", f"/{posts}.php?{key}={{}}"]).format
    joiner = "&do=" if "?" in address("") else "/"
    web = {}
    for n in range(14):
        here, text = address(name(n)), f'<div class="{box}"><p>{prose(n)}</p></div>'
        tabs = link(here + joiner + copy, tab) + link(here + joiner + form, other_tab)
        body = f'<div class="{wrapper}"><p>{prose(n + 100)}</p>{text}</div>'
        web[here] = page(name(n), f"<ul><li>{tabs}</ul>{body}")
        web[here + joiner + copy] = f"<title>{name(n)}</title>{body}"
        web[here + joiner + form] = page(name(n), f"<form><textarea>{prose(n)}</textarea></form>")
    rows = "".join(f"<h2>{link(address(name(n)), name(n))}</h2>" for n in range(14))
    with serving(with_home(web | {f"/{lists}/": page("All", rows)}, [f"/{lists}/"]).get) as server:
        sitewalk.crawl(server.url, delay=0, db=tmp_path)
    found = {p.url.removeprefix(server.origin) for p in sitewalk.pages(db=tmp_path, kind="content")}
    assert found == {"/", *(address(name(n)) for n in range(14))}
    exported = sitewalk.export(format="jsonl", out=tmp_path / "a.jsonl", db=tmp_path).files[0]
    assert all(prose(n) in exported.read_text() for n in (*range(14), *range(100, 114)))


@pytest.mark.parametrize(
    "address",
    [
        "/patch-notes.php?id={n}",
        "/raw-food.php?id={n}",
        "/register/entry?id={n}",
        "/talk?sessionId={hex}",
        "/talk?sid={hex}",
    ],
)
def test_distinct_articles_are_content_at_any_address(address):
    paths = [address.format(n=n, hex=f"c0ffee{n:026x}") for n in range(40)]
    web = {path: page(name(n), f"<p>{prose(n)}</p>") for n, path in enumerate(paths)}
    assert content(judged(with_home(web))[1]) == set(paths)


@pytest.mark.parametrize("image", ["/image.php?file=c0ffee{:026x}", "/image.php?id=7&side={}"])
def test_photo_pages_with_one_title_are_told_apart_by_their_images(image):
    web = {f"/photo.php?id={n}": page("Photo", f'<img src="{image.format(n)}">') for n in range(20)}
    assert content(judged(with_home(web))[1]) == set(web)


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="/cdn-cgi/l/email-protection#{0:x}">Mail</a>',
        '<a href="javascript:unmask({0})">Mail</a>',
        '<img src="/a.jpg?X-Amz-Date={0}&X-Amz-Signature=ab{0:032x}">',
        '<img src="/thumb?id=4&Expires=17{0:08}&sig={0:x}">',
        '<img src="/_next/image?url=a.png&dpl=dpl_{0:x}"><a href="/b?dpl=dpl_{0:x}">b</a>',
    ],
)
def test_what_differs_at_each_visit_makes_no_second_page(markup):
    assert len({parse_page(A + "/", markup.format(n).encode()).digest for n in (11, 99)}) == 1


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Enquiries", "<form><p>Please confirm you are not a robot</p><input></form>"),
        ("Access denied: the dock strike of 1911", ""),
        ("Not found: the lost wing", ""),
        ("When a domain is for sale", ""),
    ],
)
def test_a_page_with_the_sites_menu_and_prose_of_its_own_is_no_wall(title, body):
    assert parse_page(A + "/a", themed(title, f"<p>{prose(1)}</p>{body}").encode()).wall is None


def test_a_link_is_the_templates_by_where_it_stands():
    menu = [f"/{name(n)}" for n in range(8)]
    markups = (themed(path, f"<p>{prose(path)} {link(menu[0])}</p>", menu=menu) for path in menu)
    pages = [parse_page(A + path, text.encode()) for path, text in zip(menu, markups, strict=True)]
    template = learn_template(pages)
    assert [anchor.url for anchor in template.own_anchors(pages[3])] == [A + menu[0]]
    assert "proud" not in template.own_text(pages[3])


def test_headlines_with_a_fragment_make_a_listing():
    web = {f"/{name(n)}.html": page(name(n), f"<p>{prose(n)}</p>") for n in range(12)}
    for tag in range(4):
        teasers = (
            f"<h2>{link(f'/{name(n)}.html#top', name(n))}</h2><p>{prose(n, 1)}</p>"
            for n in range(tag, 12, 4)
        )
        web[f"/{word(tag)}.html"] = page(word(tag), "".join(teasers))
    assert content(judged(with_home(web))[1]) == {f"/{name(n)}.html" for n in range(12)}


@pytest.mark.parametrize("view", ["{}-dossier", "{}.src"])
def test_the_views_in_four_sections_are_sampled_once(view):
    paths = [f"/{word(n % 4)}/{name(n)}" for n in range(80)]
    web = {
        p: page(p, f"<ul><li>{link(view.format(p), 'Dossier')}</ul><p>{prose(p)}</p>")
        for p in paths
    }
    views = {view.format(p): page(f"Dossier: {p}", f"<p>Rien ici.</p>{link(p)}") for p in paths}
    site, pages, asked = judged(with_home(web) | views)
    assert (content(pages), len(site.patterns)) == (set(paths), 1)
    assert len(views.keys() & asked) < 20


@pytest.mark.parametrize("extra", ["/post/{}", "/source/{}.txt", "/feeds/{}"])
def test_plain_paths_that_never_give_a_page_are_sampled(extra):
    web = {
        f"/t/{name(n)}": page(name(n), f"<p>{prose(n)}</p>{link(extra.format(n), '#')}")
        for n in range(90)
    }
    file = Reply("Text", headers={"content-type": "text/plain"})
    extras = {
        extra.format(n): redirect(f"/t/{name(n)}") if "post" in extra else file for n in range(90)
    }
    _, pages, asked = judged(with_home(web) | extras)
    assert (content(pages), len(extras.keys() & asked) < 20) == (set(web), True)


def test_a_page_is_the_original_although_its_own_tab_is_nofollow():
    web = {}
    for n in range(12):
        here = f"/wiki/{name(n)}"
        tabs = f'<a rel=nofollow href="{here}">Lire</a>' + link(f"{here}?rev={n + 50}", "Version")
        web[here] = page(name(n), f"<ul><li>{tabs}</ul><p>{prose(n)}</p>")
        web[f"{here}?rev={n + 50}"] = web[here].replace("</h1>", "</h1><p>Dernière version</p>")
    plain = [path for path in web if "?" not in path]
    home = with_home(web, plain)["/"].replace("<a ", "<a rel=nofollow ")
    assert content(judged(web | {"/": home})[1]) == set(plain)


def test_a_window_of_a_thread_is_a_copy():
    def posts(thread, numbers):
        anchors = (link(f"/t/{name(thread)}/{thread}/{n}", f"#{n}") for n in numbers)
        return "".join(
            f"<div class=post>{anchor}<p>{prose(f'{thread} {n}')}</p></div>"
            for n, anchor in zip(numbers, anchors, strict=True)
        )

    web, threads = {}, [f"/t/{name(t)}/{t}" for t in range(6)]
    for t, here in enumerate(threads):
        web[here] = page(name(t), posts(t, range(1, 6)) + link(f"{here}?page=2", "2"))
        web[f"{here}?page=2"] = page(name(t), posts(t, range(6, 11)) + link(here, "1"))
        for n in range(1, 11):
            web[f"{here}/{n}"] = page(name(t), posts(t, range(max(1, n - 2), min(10, n + 2) + 1)))
    assert content(judged(with_home(web, threads))[1]) == {
        *threads,
        *(f"{t}?page=2" for t in threads),
    }


def test_a_product_under_a_collection_is_a_copy():
    first, second = "/products/smock", "/collections/sale/products/smock"
    web = {
        path: page("Smock", f"<p>{prose(1)}</p><p>In {path}</p>", canonical(first))
        for path in (first, second)
    }
    assert judged(with_home(web))[1][second].copy_of == A + first


def test_a_notice_under_each_title_is_no_content_and_gives_a_warning():
    notice = f"<p>This article is for members only. {link('/in', 'Log in')}</p>"
    web = {
        f"/{name(n)}": page(name(n), notice if n > 2 else f"<p>{prose(n)}</p>") for n in range(12)
    }
    site, pages, _ = judged(with_home(web))
    assert content(pages) == {f"/{name(n)}" for n in range(3)}
    assert any(w.startswith("9 pages show only") and "members only" in w for w in site.warnings)


def test_tools_are_neither_content_nor_key_pages():
    people = {f"/u/{word(n)}": themed(word(n), "<p>Joined in 2020</p>") for n in range(6)}
    tools = {
        "/konto/neu": "<form><p>We send a link.</p><input name=mail><button>Send</button></form>",
        "/folgende": "".join(f"<li>{link(path, path[3:])}" for path in people),
    }
    menu = ["/", *tools]
    web = {f"/{name(n)}": themed(name(n), f"<p>{prose(n)}</p>", menu=menu) for n in range(12)}
    home = themed("Home", "".join(map(link, web)), menu=menu)
    web |= {path: themed(path, body, menu=menu) for path, body in tools.items()}
    site, pages, _ = judged(web | people | {"/": home})
    assert [pages[path].kind for path in tools] == ["utility", "utility"]
    assert not {A + path for path in tools} & {url for url, _ in site.key_pages}


def test_a_doubt_names_the_command_that_corrects_it_for_every_later_crawl(db):
    """Pages with a sentence and a few links could be notes, or lists."""
    web = {f"/a/{name(n)}": page(name(n), f"<p>{prose(n)}</p>") for n in range(20)}
    notes = {}
    for n in range(30):
        rows = "".join(f"<li>{link(path)}" for path in list(web)[n // 2 :][: n % 5])
        notes[f"/note/{name(n)}"] = page(word(n), f"<p>{prose(n + 50, 1)}</p>{rows}")
    with serving(with_home(web | notes).get) as server:
        [doubt, *_] = run_json("crawl", server.url, "--delay", "0", "--db", db)["kind_doubts"]
        assert doubt["pattern"].startswith(f"{server.host}/note/") and doubt["confidence"] < 0.9
        assert run(*shlex.split(doubt["command"])[1:], "--db", db).returncode == 0
        again = sitewalk.crawl(server.url, delay=0, db=db, refresh=True)
    rule = correction(doubt["pattern"], include=True)
    rows = [row for row in sitewalk.pages(db=db) if rule.covers(row.url)]
    assert {(row.kind == doubt["kind"], row.kind_confidence) for row in rows} == {(False, 1.0)}
    assert doubt["pattern"] not in [other.pattern for other in again.kind_doubts]
    with pytest.raises(sitewalk.InputError, match="no kind 'junk'"):
        sitewalk.include("/note/", kind="junk", db=db)


def test_excluding_some_pages_leaves_the_kinds_of_the_others(tmp_path):
    with serving(apps.blog) as server:
        sitewalk.crawl(server.url, delay=0, db=tmp_path)
    before = {row.url: row.kind for row in sitewalk.pages(db=tmp_path) if "/blog/" not in row.url}
    sitewalk.exclude("/blog/", db=tmp_path)
    assert {row.url: row.kind for row in sitewalk.pages(db=tmp_path)} == before
    assert not any("/blog/" in row.url for row in sitewalk.key_pages(top=0, db=tmp_path))


def test_a_lone_pages_footer_is_margin_and_an_odd_doctype_is_read():
    markup = (
        '<!DOCTYPE html SYSTEM "about:legacy-compat"><p><a href=/a>A</a><footer><a href=/b>B</a>'
    )
    lone = parse_page(A + "/", markup.encode())
    assert [anchor.label for anchor in learn_template([lone]).own_anchors(lone)] == ["A"]
