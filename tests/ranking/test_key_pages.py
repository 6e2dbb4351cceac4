import sitewalk
from tests.content import applications as apps
from tests.content.applications import name, prose
from tests.support.commands import run_json
from tests.support.server import serving
from tests.support.webs import html, word


def test_home_comes_first_then_the_sections_and_what_the_text_points_to(tmp_path):
    with serving(lambda path: apps.wiki(path, 60)) as server:
        site = sitewalk.crawl(server.url, delay=0, db=tmp_path)
    everything = sitewalk.key_pages(top=0, db=tmp_path)
    paths = [page.url.removeprefix(server.origin) for page in everything]
    assert paths[:3] == ["/", "/guide/", "/about"]
    assert set(paths[3:6]) == {f"/w?n={name(n)}" for n in range(3)}
    assert everything[3].reason == "19 pages point to it in their own text"
    assert len(paths) == 63  # No small print, copy or form.
    assert paths[6:] != sorted(paths[6:])
    rows = run_json("key-pages", "--db", tmp_path)
    assert [row["url"] for row in rows] == site.key_pages == [page.url for page in everything[:10]]


def test_the_filtered_views_of_a_list_are_not_listed_by_rank(tmp_path):
    things = {f"/thing/{word(n)}": html(word(n), "/", text=prose(n)) for n in range(12)}
    views = [f"/list?colour={c}&size={s}" for c in ("red", "blue") for s in ("wide", "slim")]
    web = things | {"/": html("Shop", "/list", text=prose(99))}
    web["/list"] = html("All", "/", *views, *things)
    for n, view in enumerate(views):
        web[view] = html(f"Some {word(n + 20)}", "/", *list(things)[n : n + 8], text=word(n + 40))
    with serving(web) as server:
        sitewalk.crawl(server.url, delay=0, db=tmp_path, every_url=True)
    kinds = {
        page.url.removeprefix(server.origin): page.kind for page in sitewalk.pages(db=tmp_path)
    }
    assert kinds.keys() == web.keys()
    ranked = {page.url.removeprefix(server.origin) for page in sitewalk.rank(top=99, db=tmp_path)}
    assert ranked == web.keys() - set(views)
