"""What the graph shows of a crawled site, on both back ends."""

import re

import pytest

import sitewalk
from sitewalk.db import is_server, open_store
from sitewalk.store.cypher import FOLDER, load
from sitewalk.store.neo4j import decisions as blocks
from tests.formats.samples import DATA, restore
from tests.support.graphs import gone, url
from tests.support.library import HOME, TEXTS, library
from tests.support.webs import redirect, write_warc

CITING = (
    'Those who would like to know more of these birds should read <a href="/old">about the '
    'stables</a>, and then our <a href="/lost">notes on how they have been counted</a>.'
)
DATED = (
    '<meta name="description" content="All about owls">'
    '<meta property="article:published_time" content="2024-03-01"></head>'
)


def crawl(db, folder, text=CITING, groups=(("Nature", "owls fr"), ("Asia", "zh ja th ko hi"))):
    web = library(owls=text) | {f"{HOME}old": redirect("/older"), f"{HOME}older": redirect("/fr")}
    entries = {name: f'<li><a href="/{name}">{name}</a></li>' for name in TEXTS}
    menu = "".join(
        f"<li>{title}<ul>{''.join(map(entries.pop, names.split()))}</ul></li>"
        for title, names in groups
    )
    for name in ("", *TEXTS):
        web[HOME + name] = re.sub(
            "<ul>.*</ul>", f"<ul>{menu}{''.join(entries.values())}</ul>", web[HOME + name]
        )
    web[f"{HOME}owls"] = web[f"{HOME}owls"].replace("</head>", DATED)
    (folder / "site.warc").unlink(missing_ok=True)
    warc = write_warc(folder / "site.warc", web | {f"{HOME}lost": None})
    return sitewalk.crawl(HOME, archives=warc, db=db, refresh=True)


@pytest.fixture
def ask(db, request):
    """On Neo4j as Browser would, with no help from `query`."""

    def rows(cypher):
        run = request.getfixturevalue("neo4j_server").run if is_server(db) else None
        found = run(cypher) if run else sitewalk.query(cypher, db=db)
        return {tuple(str(v).removeprefix(HOME) for v in row.values()) for row in found}

    return rows


BODY_LINKS = "MATCH (a:Page)-[l:LINKS_TO]->(b:Page) WHERE NOT l.in_template RETURN a.url, b.url"
HELD = "MATCH (:Site)-[:HAS_SECTION]->(s:Section)-[:HOLDS]->(p:Page) RETURN s.title, count(p)"
REDIRECTS = "MATCH (a:Page)-[:REDIRECTS_TO]->(b:Page) RETURN a.url, a.status, b.url"


def test_the_graph_has_facts_places_and_sections_and_follows_a_refresh(db, ask, tmp_path):
    site = crawl(db, tmp_path)
    assert ask(
        "MATCH (:Site)-[c:CONTAINS]->(p:Page {title: 'Owls'}) RETURN p.status, p.language, "
        "p.description, p.published, p.modified, p.words, size(p.fetched), c.depth, c.section"
    ) == {("200", "en", "All about owls", "2024-03-01", "None", "88", "20", "1", "Nature")}
    assert ask(BODY_LINKS) == {("owls", "fr"), ("owls", "lost")}
    assert ask("MATCH ()-[l:LINKS_TO]->() WHERE l.in_template IS NULL RETURN count(l)") == {("0",)}
    assert ask(REDIRECTS) == {("old", "301", "older"), ("older", "301", "fr")}
    assert ask("MATCH (p:Page {outcome: 'broken'}) RETURN p.url, p.status") == {("lost", "404")}
    assert ask(HELD) == {("Nature", "2"), ("Asia", "5")}
    assert ask("MATCH ()-[c:CONTAINS]->(p:Page) WHERE c.key_page < 3 RETURN c.key_page, p.url") == {
        (str(place), key.removeprefix(HOME)) for place, key in enumerate(site.key_pages[:2], 1)
    }

    crawl(
        db, tmp_path, CITING.replace("/old", "/zh"), [("Nature", "owls fr zh"), ("Other", "ru hi")]
    )
    assert ask(BODY_LINKS) == {("owls", "zh"), ("owls", "lost")}
    assert ask(HELD) == {("Nature", "3"), ("Other", "2")}
    assert ask("MATCH (s:Section) RETURN count(s)") == {("2",)}


def test_a_result_does_not_depend_on_a_querys_spelling(db, tmp_path):
    sitewalk.classify(HOME, archives=write_warc(tmp_path / "site.warc", library()), db=db)
    members = sitewalk.query("MATCH ()-[c:CONTAINS]->() RETURN c", db=db)
    assert members and all({"kind", "depth"} <= row["c"].keys() for row in members)


@pytest.mark.parametrize("version", [1, 2])
def test_a_store_of_an_earlier_release_gains_it_all(version, db, request):
    server = request.getfixturevalue("neo4j_server") if is_server(db) else None
    restore(DATA / f"format-{version}", db, server)
    [found] = sitewalk.query(
        "MATCH (:Section)-[:HOLDS]->(p:Page)-[l:LINKS_TO]->() RETURN min(p.words) > 0 AS words, "
        "max(p.status) AS status, count(DISTINCT l.in_template) AS places",
        db=db,
    )
    assert found == {"words": True, "status": 200, "places": 2}
    assert sitewalk.search("craters", db=db)[0].url.endswith("moon.html")


def test_what_a_user_adds_survives_a_refresh_and_chunks_follow_it(neo4j_db, neo4j_server, tmp_path):
    crawl(neo4j_db, tmp_path)
    assert neo4j_server.run("MATCH (c:Chunk) RETURN c") == []
    sitewalk.search("owls", db=neo4j_db)
    shape = """MATCH (site:Site)-[member:CONTAINS]->(page:Page {title: 'Owls'}),
        (page)-[link:LINKS_TO]->(:Page {title: 'Écuries'}), (section)-[held:HOLDS]->(page),
        (page)-[:HAS_CHUNK]->(chunk {position: 1})
        UNWIND [site, member, page, link, section, held, chunk] AS part"""
    neo4j_server.run(f"{shape} SET part.mine = 1")
    neo4j_server.run("MATCH (n {mine: 1}) CREATE (:Note)-[:ABOUT]->(n)")
    crawl(neo4j_db, tmp_path, "Kestrels hover above the verges of roads in search of small prey.")
    assert neo4j_server.run(f"{shape} RETURN sum(part.mine) AS n") == [{"n": 7}]
    assert neo4j_server.run("MATCH (:Note)-->(n) RETURN count(n) AS n") == [{"n": 4}]

    [found] = neo4j_server.run(load("passages", "neo4j"), words="kestrels")
    assert (found["link"], found["section"]) == (f"{HOME}owls#more", "Nature")
    rows = neo4j_server.run("MATCH (c:Chunk) RETURN c.id, c.link, c.position, c.text")
    assert {tuple(row.values()) for row in rows} == {
        (row["id"], row["link"], row["position"], row["text"])
        for row in sitewalk.chunks(db=neo4j_db)
    }


def test_the_saved_queries_and_the_manuals_answer(neo4j_db, neo4j_server, tmp_path):
    crawl(tmp_path / "db", tmp_path)
    sitewalk.push(neo4j_db, db=tmp_path / "db")

    def saved(name):
        return neo4j_server.run(load(name, "neo4j"), site=HOME)

    assert [row["section"]["title"] for row in saved("outline")] == ["Nature", "Asia"]
    assert [row["other"]["url"] for row in saved("body_links")] == [f"{HOME}fr"]
    assert [(row["url"], row["cited_by"]) for row in saved("most_cited")] == [(f"{HOME}fr", 1)]
    assert [row["url"] for row in saved("redirects")] == [f"{HOME}old", f"{HOME}older"]
    manual = (FOLDER.parent / "docs" / "graph.md").read_text(encoding="utf-8")
    for query in re.findall(r"```cypher\n(.+?)```", manual, re.S):
        assert sitewalk.query(query, db=neo4j_db) == sitewalk.query(query, db=tmp_path / "db") != []


def test_query_runs_what_only_reads(neo4j_db, tmp_path):
    crawl(neo4j_db, tmp_path)
    assert "sitewalk_chunk_text" in {
        row["name"] for row in sitewalk.query("SHOW INDEXES", db=neo4j_db)
    }
    manual = (FOLDER.parent / "docs" / "neo4j.md").read_text(encoding="utf-8")
    answers = [
        sitewalk.query(q, db=neo4j_db) for q in re.findall(r"```cypher\n(.+?)```", manual, re.S)
    ]
    assert answers and all(answers)
    with pytest.raises(sitewalk.InputError, match="read-only"):
        sitewalk.query("CALL gds.louvain.write('text', {writeProperty: 'x'})", db=neo4j_db)
    sitewalk.query("CALL gds.graph.drop('text') YIELD graphName RETURN graphName", db=neo4j_db)


def test_one_decision_is_read_from_one_block(monkeypatch):
    decisions = [gone(f"{number:04}") for number in range(1, 1_000)]
    packed, read, unpack = blocks.pack_decisions(decisions), [], blocks.unpack
    assert blocks.unpack_decisions(packed) == decisions
    monkeypatch.setattr(blocks, "unpack", lambda block: read.append(block) or unpack(block))
    for name in ("0001", "0256", "0257", "0999"):
        assert blocks.unpack_decisions(packed, url(name)) == [gone(name)]
    assert len(read) == 4
    assert (
        blocks.unpack_decisions(packed, url("0")) == blocks.unpack_decisions(packed, url("z")) == []
    )


def test_explaining_a_url_does_not_read_every_decision(db, tmp_path, monkeypatch):
    crawl(db, tmp_path)
    with open_store(db) as store:
        monkeypatch.setattr(type(store), "decisions", None)
    assert sitewalk.explain(f"{HOME}old", db=db).linked_from == f"{HOME}owls"
    assert f"{HOME}owls" in sitewalk.neighbours(f"{HOME}fr", db=db).in_
