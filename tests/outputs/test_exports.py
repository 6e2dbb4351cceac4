"""The formats that list pages, and how any export reaches its file."""

import csv
import io
import json
import os
from hashlib import sha256
from typing import get_args
from xml.etree import ElementTree

import networkx
import pytest

import sitewalk
from sitewalk.options import ExportFormat
from sitewalk.outputs.exports import FORMATS, sitemap
from sitewalk.outputs.files import write_files
from tests.outputs.sites import star, store_site
from tests.support.commands import run
from tests.support.prose import prose
from tests.support.webs import html


def exported(capsys, db, format):
    sitewalk.export(format=format, db=db)
    return capsys.readouterr().out


def locations(path, tag="loc"):
    return [element.text for element in ElementTree.parse(path).iterfind(f".//{{*}}{tag}")]


def test_every_format_is_the_same_on_either_back_end(lab, own_lab, capsys):
    assert set(FORMATS) == set(get_args(ExportFormat))
    for format in FORMATS:
        assert exported(capsys, own_lab.db, format) == exported(capsys, lab.db, format) != ""


def test_urls(lab, capsys):
    assert exported(capsys, lab.db, "urls").splitlines() == lab.members


def test_csv_ranks_as_rank_does_and_holds_no_formula(lab, capsys):
    rows = {r["url"]: r for r in csv.DictReader(io.StringIO(exported(capsys, lab.db, "csv")))}
    assert list(rows) == lab.members
    assert rows[lab.odd_url]["title"] == "'" + lab.odd_title
    for place, page in enumerate(sitewalk.rank(db=lab.db, top=0), 1):
        assert int(rows[page.url]["rank"]) == place
        assert float(rows[page.url]["score"]) == pytest.approx(page.score, abs=1e-6)
    assert rows[lab.home + "end"]["rank"] == ""


def test_jsonl_is_utf8_in_any_locale_and_hashes_its_text(lab):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = run("export", "--format", "jsonl", "--db", lab.db, env=ascii_only, encoding="utf-8")
    rows = {row["url"]: row for row in map(json.loads, done.stdout.splitlines())}
    assert list(rows) == lab.members
    assert rows[lab.odd_url]["title"] == lab.odd_title
    assert rows[lab.home]["text"].startswith("Welcome.\n\n[more](https://uni.test/lab/people/)")
    assert rows[lab.home + "end"]["text"] == "Dead end"
    assert all(row["hash"] == sha256(row["text"].encode()).hexdigest() for row in rows.values())


@pytest.mark.parametrize("format", ["gexf", "graphml"])
def test_graphs_load_in_networkx(lab, tmp_path, format):
    sitewalk.export(format=format, out=tmp_path / "graph", db=lab.db)
    graph = getattr(networkx, f"read_{format}")(tmp_path / "graph")
    graph = networkx.relabel_nodes(graph, dict(graph.nodes(data="url")))
    assert graph.is_directed()
    assert sorted(url for url, is_in in graph.nodes(data="in_site") if is_in) == lab.members
    assert set(graph) == {*lab.members, *lab.others}
    assert graph.nodes[lab.odd_url]["title"] == lab.odd_title
    assert graph.nodes[sitewalk.rank(db=lab.db)[0].url]["rank"] == 1
    assert set(graph[lab.home + "people/"]) == {lab.home, lab.home + "people/a"}
    assert graph.has_edge(lab.home, lab.others[1])


def test_two_hosts_get_an_index_and_a_sitemap_each(lab, tmp_path):
    done = run("export", "--format", "sitemap", "--out", tmp_path / "map.xml", "--db", lab.db)
    addresses = ["https://uni.test/lab/map-1.xml", "https://docs.lab.test/map-2.xml"]
    assert locations(tmp_path / "map.xml") == addresses
    assert all(address in done.stdout for address in addresses)
    assert lab.home + "find?a=%3Cb%3E&c=%5B1%5D%7C$(x)" in locations(tmp_path / "map-1.xml")
    assert locations(tmp_path / "map-1.xml", "lastmod") == ["2020-03-03"]
    assert locations(tmp_path / "map-2.xml") == ["https://docs.lab.test/"]


def test_standard_output_gets_the_home_hosts_sitemap_and_a_warning(lab, capsys):
    [warning] = sitewalk.export(format="sitemap", db=lab.db).warnings
    assert "leaves out 1 page" in warning
    assert len(locations(io.StringIO(capsys.readouterr().out))) == len(lab.members) - 1


@pytest.mark.parametrize(("limit", "value"), [("MAX_URLS", 2), ("_ROOM", 100)])
def test_a_sitemap_past_a_limit_is_split(tmp_path, monkeypatch, limit, value):
    urls = ["http://a.test/", *(f"http://a.test/{n}" for n in range(4))]
    web = star(*urls, "http://a.test/" + "long" * 600)
    web |= {url: html(url, urls[0], text=prose(n)) for n, url in enumerate(urls[1:])}
    db = store_site(tmp_path / "db", web, ["+a.test/"], stopped="max-pages")
    monkeypatch.setattr(sitemap, limit, value)
    done = sitewalk.export(format="sitemap", out=tmp_path / "map.xml", db=db)
    assert [locations(path) for path in done.addresses] == [urls[:2], urls[2:4], urls[4:]]
    assert "--max-pages" in done.warnings[0]
    assert "too long for a sitemap: 1 URL" in done.warnings[1]
    with pytest.raises(sitewalk.InputError, match="With --out"):
        sitewalk.export(format="sitemap", db=db)


def test_a_write_that_is_broken_off_changes_no_file(tmp_path):
    def interrupted():
        yield "half"
        raise KeyboardInterrupt

    first, second = tmp_path / "first", tmp_path / "second"
    first.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_files({first: ["new"], second: interrupted()})
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {first: "old"}


def test_a_file_keeps_its_mode_and_a_link_stays_a_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_files({link: ["new"]})
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_out_may_be_a_pipe(lab):
    done = run("export", "--format", "urls", "--out", "/dev/stdout", "--db", lab.db)
    assert done.stdout.splitlines() == lab.members


def test_bad_requests_name_their_cause(lab, tmp_path):
    for cause, settings in {
        "no format 'pdf'": {"format": "pdf"},
        "is a folder": {"out": tmp_path},
        "there is no folder": {"out": tmp_path / "missing" / "urls.txt"},
        "No stored site": {"site": "https://other.test/", "out": tmp_path / "urls.txt"},
    }.items():
        with pytest.raises(sitewalk.InputError, match=cause):
            sitewalk.export(**{"format": "urls", "db": lab.db} | settings)
    assert not list(tmp_path.iterdir())
