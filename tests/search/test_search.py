import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sitewalk
from sitewalk.db import is_server, open_store
from sitewalk.stages.search import excerpt, finding
from sitewalk.stages.search.terms import terms_of
from sitewalk.topics.embeddings import DEFAULT_ENCODER, load_encoder
from tests.support.commands import run
from tests.support.library import HOME, crawl_library
from tests.support.needs import unavailable

FOUND_BY = {
    "owls": ["where does an owl hunt?", "VOLE", '"barn" AND (dusk* OR -nest) NEAR: title:'],
    "code": ["c++", "temporary files", "SpooledTemporaryFile"],
    "fr": ["cheval", "securite", "ÉCURIE"],
    "zh": ["望远镜", "镜", "怎样观测星系"],
    "ja": ["ラーメン", "ﾗｰﾒﾝ"],
    "th": ["ต้มยำ"],
    "ko": ["도서관"],
    "ru": ["байдарка"],
    "hi": ["गंगा"],
}
ODD = [
    "",
    " ",
    '"',
    "*",
    "\\",
    "terms:z^2~",
    "NOT",
    "') --",
    "\0",
    "\ud800",
    "$query",
    "x" * 50_000,
]


def pages_found(query, db, **options):
    found = sitewalk.search(query, db=db, **options)
    return list(dict.fromkeys(passage.url.rpartition("/")[2] for passage in found))


def test_a_passage_is_found_in_any_script_and_any_text_is_a_query(db, tmp_path, caplog):
    crawl_library(db, tmp_path)
    for name, queries in FOUND_BY.items():
        for query in queries:
            assert pages_found(query, db)[:1] == [name], query
    for query in [*ODD, "Mondays"]:  # The last is only in the template.
        assert sitewalk.search(query, db=db) == [], query
    assert pages_found("voles " + "".join(map(chr, range(0x5000, 0x5400))), db)[0] == "owls"
    assert "first 200 different words" in caplog.text

    [best] = sitewalk.search("voles", db=db)
    [row] = [row for row in sitewalk.chunks(db=db) if "voles" in row["text"]]
    assert best.link == f"{HOME}owls#more"
    assert vars(best) == {name: row[name] for name in vars(best)} | {"score": best.score}


def test_search_follows_refreshes_corrections_and_other_sites(db, tmp_path):
    crawl_library(db, tmp_path)
    assert pages_found("voles", db) == ["owls"]
    crawl_library(db, tmp_path, owls="Tawny owls are eating beetles.", zh=None)
    assert (pages_found("voles 望远镜", db), pages_found("beetle", db)) == ([], ["owls"])
    sitewalk.exclude(f"{HOME}owls", db=db)
    assert pages_found("beetle", db) == []
    sitewalk.include(f"{HOME}owls", site=HOME, db=db)
    assert pages_found("beetle", db) == ["owls"]

    other = crawl_library(db, tmp_path, "http://other.test/").site
    assert {p.url for p in sitewalk.search("owl", db=db)} == {f"{HOME}owls", f"{other}owls"}
    assert {p.url for p in sitewalk.search("owl", site=other, db=db)} == {f"{other}owls"}
    with open_store(db, "write") as store:
        store.drop_site(other)
    assert {p.url for p in sitewalk.search("owl", db=db)} == {f"{HOME}owls"}


def test_a_page_is_found_by_what_links_call_it(tmp_path):
    said = 'Those who wonder about them may read all about our <a href="/owls">raptors</a> as well.'
    crawl_library(tmp_path / "db", tmp_path, code=said)
    assert set(pages_found("raptor", tmp_path / "db")) == {"owls", "code"}


def test_both_back_ends_give_the_same_passages(neo4j_db, tmp_path):
    crawl_library(tmp_path / "db", tmp_path)
    sitewalk.push(neo4j_db, db=tmp_path / "db")
    for query in ("more owls in trees", "the library 星系"):
        assert (
            sitewalk.search(query, db=neo4j_db) == sitewalk.search(query, db=tmp_path / "db") != []
        )


def test_in_a_large_index_the_rarest_words_find_the_passages(db, tmp_path, monkeypatch):
    crawl_library(db, tmp_path)
    whole = sitewalk.search("more voles", db=db)
    monkeypatch.setattr(finding, "_MOST_POSTINGS", 3)
    assert sitewalk.search("more voles", db=db) == whole[:1] != whole
    assert len(sitewalk.search("more", db=db)) == 10


def test_embeddings_find_what_no_word_does(db, tmp_path, request):
    try:
        load_encoder(DEFAULT_ENCODER)
    except sitewalk.SitewalkError as error:
        unavailable(str(error))
    crawl_library(db, tmp_path)
    assert pages_found("nocturnal birds", db) == []
    assert pages_found("nocturnal birds", db, embeddings=True)[0] == "owls"
    crawl_library(db, tmp_path, code="Our bakery sells sourdough loaves and croissants.")
    with open_store(db) as store, finding.current_index(store) as (index, *_):
        assert [entry.url for entry in index.entries(index.without_vectors(None))] == [
            f"{HOME}code"
        ]
    assert pages_found("fresh bread", db, embeddings=True, site=HOME)[0] == "code"
    if is_server(db):
        shown = "SHOW VECTOR INDEXES YIELD labelsOrTypes AS labels, properties"
        assert {"labels": ["Chunk"], "properties": ["embedding"]} in sitewalk.query(shown, db=db)


def test_the_command_prints_passages_and_takes_a_query_that_looks_like_a_flag(tmp_path):
    crawl_library(db := tmp_path / "db", tmp_path)
    assert run("search", "-hunting", "--top", 1, "--db", db).stdout.splitlines() == [
        "Owls > More",
        f"{HOME}owls#more",
        "Barn owls are hunting voles at dusk, and nest in hollow trees.",
    ]
    [row] = json.loads(run("search", "voles", "--db", db, "--json").stdout)
    assert list(row) == ["link", "url", "title", "headings", "text", "score"]
    with pytest.raises(sitewalk.InputError, match="--top"):
        sitewalk.search("owls", top=0, db=db)


def test_a_search_works_beside_a_writer_and_a_lost_index_is_built_again(tmp_path):
    crawl_library(db := tmp_path / "db", tmp_path)
    with open_store(db, "write"):
        assert pages_found("voles", db) == ["owls"]
    with closing(sqlite3.connect(db / "search.sqlite")) as index:
        assert index.execute("SELECT count(*) FROM pages").fetchone() == (10,)
    (db / "search.sqlite").write_bytes(b"noise" * 1000)
    with pytest.raises(sitewalk.SitewalkError, match="delete it"):
        sitewalk.search("voles", db=db)
    (db / "search.sqlite").unlink()
    assert pages_found("voles", db) == ["owls"]


@given(st.text(max_size=40), st.sampled_from(["en", "de", "tr", "ar", "el"]))
@settings(max_examples=300, derandomize=True, deadline=None)
def test_no_term_can_be_read_as_a_querys_syntax(text, language):
    terms = terms_of(text, language)
    assert len(terms) == len(terms_of(text, "en"))
    assert " ".join(terms).split() == terms
    assert all(letter.isalnum() or not letter.isascii() for term in terms for letter in term)
    assert len(excerpt(text, text, 20)) <= 21
