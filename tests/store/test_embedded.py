"""What only a store in a folder can meet."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from sitewalk.db import open_store
from sitewalk.errors import InputError, SitewalkError
from tests.support.graphs import live_a_little, save_pages, save_site, url, urls, whole_graph


@pytest.fixture
def folder(tmp_path):
    with open_store(tmp_path, "create") as store:
        save_pages(store, {"a": "b", "b": "ac", "c": ""})
        store.component(save_site(store, "abc").home)
    return tmp_path


def test_a_missing_store_is_not_created_by_reading(tmp_path):
    with pytest.raises(InputError, match="There is no store in"):
        open_store(tmp_path / "typo")
    assert list(tmp_path.iterdir()) == []


def test_a_store_in_use_refuses_a_second_writer_but_can_be_listed(folder):
    with open_store(folder, "write"):
        with pytest.raises(SitewalkError, match="in use by another sitewalk"):
            open_store(folder, "write")
        with open_store(folder) as reader:
            assert [site.home for site in reader.sites()] == [url("a")]
    with open_store(folder, "write") as store:
        assert store.component(url("a")) == urls("ab")


def test_a_store_from_a_newer_release_is_refused(folder):
    with closing(sqlite3.connect(folder / "record.sqlite")) as record:
        record.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="format 99, from a newer sitewalk"):
        open_store(folder, "create")


def test_a_damaged_record_is_named(folder):
    (folder / "record.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match=r"record\.sqlite is damaged"):
        open_store(folder)


@pytest.mark.parametrize("damage", ["deleted", "emptied", "cut", "overwritten"])
def test_a_damaged_graph_file_is_rebuilt(folder, damage):
    with open_store(folder) as store:
        before = whole_graph(store)
    graph = folder / "graph.lbug"
    whole = graph.read_bytes()
    graph.unlink()
    if damage != "deleted":
        noise = whole[:4096] + Random(0).randbytes(len(whole) - 4096)
        graph.write_bytes({"emptied": b"", "cut": whole[:5000], "overwritten": noise}[damage])
    with open_store(folder) as store:
        assert store.component(url("a")) == urls("ab")
        assert whole_graph(store) == before


def test_a_graph_updated_step_by_step_equals_a_rebuilt_one(tmp_path):
    with open_store(tmp_path, "create") as store:
        live_a_little(store, Random(0))
        updated = whole_graph(store)
    (tmp_path / "graph.lbug").unlink()
    with open_store(tmp_path) as store:
        assert whole_graph(store) == updated
    empty = {name for name, rows in updated.items() if not rows}
    assert empty == {"Section", "HAS_SECTION", "HOLDS"}  # These come from a later stage.


def test_a_small_site_in_a_large_store_is_ranked_without_the_graph_file(tmp_path):
    with open_store(tmp_path, "create") as store:
        save_pages(store, {"hub": range(1_000), "a": "b", "b": "ac", "c": ""})
        save_site(store, ["hub"])
        home = save_site(store, "abc").home
        assert store.component(home) == urls("ab")
        assert dict(store.links(home))[url("b")] == urls("ac")
    assert not (tmp_path / "graph.lbug").exists()
