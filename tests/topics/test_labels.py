"""The user's own topics, and the models' answers beside them."""

import networkx
import pytest

import sitewalk
from sitewalk import InputError
from tests.support.commands import run, run_json
from tests.support.topics import read_rows
from tests.support.webs import html, redirect, write_warc

HOME = "http://a.test/"
CHESS = "Play chess, poker and puzzle games with other players."


def club(home=HOME, news="Rules"):
    pages = {home + name: html(name, home, text=f"{news} of {name}") for name in ("chess", "poker")}
    return pages | {home: html("Chess and board games", *pages, text=CHESS)}


@pytest.fixture
def crawl(tmp_path, db):
    def crawled(web, **options):
        (tmp_path / "w.warc").unlink(missing_ok=True)
        return sitewalk.crawl(HOME, archives=write_warc(tmp_path / "w.warc", web), db=db, **options)

    crawled(club())
    return crawled


def in_graph(db):
    rows = sitewalk.query("MATCH (s:Site) RETURN s.home, s.topic, s.confidence", db=db)
    return [tuple(row.values()) for row in rows]


def test_a_label_outlives_every_command_until_it_is_removed(crawl, db, tmp_path):
    assert in_graph(db)[0][1] == "Games"
    assert sitewalk.label(HOME + "poker", " sports ", db=db).topic.label == "Sports"
    archives = tmp_path / "w.warc"
    for command in (
        lambda: crawl(club(news="News"), refresh=True),
        lambda: crawl(club(), refresh=True, replace=True),
        lambda: crawl(club(), walk="bf"),
        lambda: sitewalk.split(archives, db=db),
        lambda: sitewalk.classify(HOME, taxonomy="iab", archives=archives, refresh=True, db=db),
        lambda: sitewalk.exclude("/poker", db=db),
    ):
        command()
        [site] = sitewalk.sites(db=db)
        assert (site.topic.label, site.topic.status, site.topic.source) == ("Sports", "ok", "user")
        assert in_graph(db) == [(HOME, "Sports", 1)]
    assert sitewalk.label(HOME, remove=True, db=db).topic.label == "Games"
    assert in_graph(db)[0][1] == "Games"


@pytest.mark.parametrize("home", ["https://a.test/", "https://b.test/club/"])
def test_a_label_moves_with_its_site(crawl, db, home):
    sitewalk.label(HOME, "Clubs", db=db)
    assert crawl(club(home) | {HOME: redirect(home)}, refresh=True).topic.label == "Clubs"
    assert in_graph(db) == [(home, "Clubs", 1)]


def test_each_models_answer_is_kept_apart(crawl, db):
    def classify(**how):
        sitewalk.classify(HOME, db=db, **how)
        [site] = sitewalk.sites(db=db)
        assert in_graph(db)[0][1] == site.topic.label == site.topics[0].label
        return [(topic.source, topic.status) for topic in site.topics]

    own = ("labels:chess,rowing", "ok")
    assert classify(labels="rowing,chess") == [own, ("ready-made", "ok")]
    assert classify(taxonomy="iab", threshold=1) == [own, ("ready-made", "ok"), ("iab", "unsure")]
    assert classify() == [("ready-made", "ok"), own, ("iab", "unsure")]


def test_push_takes_labels_and_answers_along(tmp_path, neo4j_db):
    db = tmp_path / "db"
    sitewalk.crawl(HOME, archives=write_warc(tmp_path / "w.warc", club()), db=db)
    sitewalk.classify(HOME, taxonomy="iab", db=db)
    for how in ({"topic": "Clubs"}, {"remove": True}):
        site = sitewalk.label(HOME, **how, db=db)
        sitewalk.push(neo4j_db, db=db)
        assert sitewalk.sites(db=neo4j_db)[0].topics == site.topics
        assert in_graph(neo4j_db) == in_graph(db)


def test_every_output_shows_the_label_as_text(tmp_path):
    db, name = tmp_path / "db", '=<b>Échecs, "jeux"'
    sitewalk.crawl(HOME, archives=write_warc(tmp_path / "w.warc", club()), db=db)
    assert run("label", HOME, name, "--db", db).stdout == f"{HOME}: {name} (your label)\n"
    assert run_json("classify", HOME, "--labels", "law,art", "--db", db)[0]["label"] == name
    assert in_graph(db) == [(HOME, name, 1)]
    run("sites", "--out", tmp_path / "sites.csv", "--db", db)
    assert read_rows(tmp_path / "sites.csv")[0]["topic"] == "'" + name
    sitewalk.export(format="gexf", all_sites=True, out=tmp_path / "all.gexf", db=db)
    assert [*dict(networkx.read_gexf(tmp_path / "all.gexf").nodes("topic")).values()] == [name]
    for all_sites in (False, True):
        sitewalk.report(out=tmp_path / "report.html", all_sites=all_sites, db=db)
        page = (tmp_path / "report.html").read_text(encoding="utf-8")
        assert "=&lt;b&gt;Échecs" in page and "<b>Échecs" not in page


def test_a_label_that_cannot_be_kept_is_refused(tmp_path):
    db = tmp_path / "db"
    sitewalk.crawl(HOME, archives=write_warc(tmp_path / "w.warc", club()), db=db)
    for site, how, message in (
        (HOME, {"topic": " "}, "either a topic or --remove"),
        (HOME, {"topic": "Games", "remove": True}, "either a topic or --remove"),
        (HOME, {"topic": "x" * 201}, "up to 200"),
        (HOME, {"topic": "a\x1bb"}, "printable"),
        (HOME, {"remove": True}, "has no label"),
        ("b.test", {"topic": "Games"}, "No stored site holds"),
    ):
        with pytest.raises(InputError, match=message):
            sitewalk.label(site, **how, db=db)
