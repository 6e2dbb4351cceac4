from pathlib import Path

import pytest

import sitewalk
from sitewalk import InputError
from sitewalk.batch import classification
from tests.support.commands import run, run_json
from tests.support.server import serving
from tests.support.topics import offline, read_rows, write_rows
from tests.support.webs import Reply, html, redirect

CHESS = html("Chess and board games", text="Play chess, poker and puzzle games with other players.")
LOGIN = html("Sign in", text="<input type=password>")
WEB = {
    "http://chess.test/": CHESS,
    "http://chess.test/@club/": html("Rugby club", text="Rugby league fixtures and the coach"),
    "http://moved.test/": redirect("http://chess.test/"),
    "http://few.test/": html("Hello"),
    "http://gone.test/": Reply("No", status=404),
    "http://down.test/": Reply("No", status=500),
    "http://shut.test/": Reply("No", status=403),
    "http://robot.test/": html("Just a moment...", text="Checking your browser"),
    "http://mended.test/": html("Chess", text="Our site is down for maintenance. Chess, poker."),
    "http://login.test/": LOGIN,
    "http://sale.test/": html("sale.test", text="This domain is for sale. Chess, poker, games."),
    "http://new.test/": html("Welcome to nginx!", text="The web server is installed. " * 40),
    "http://unpaid.test/": html("Contact support", text="This account has been suspended."),
    "http://soon.test/": html("soon.test", text="<h1>Coming soon!</h1>"),
    "http://blank.test/": "<html><body></body></html>",
    "http://frames.test/": '<frameset><frame src="/main"></frameset>',
    "http://frames.test/main": CHESS.replace("Play", "Learn"),
}
STATUSES = {
    "chess.test": "ok",
    "http://chess.test/@club/": "ok",
    "http://moved.test/": "ok",
    "frames.test": "ok",
    "few.test": "unsure",
    **dict.fromkeys(["gone.test", "down.test", "absent.test", "mended.test"], "dead"),
    **dict.fromkeys(["shut.test", "robot.test", "login.test"], "blocked"),
    **dict.fromkeys(["sale.test", "new.test", "unpaid.test", "soon.test"], "parked"),
    "blank.test": "empty",
    **dict.fromkeys(["not a url", "ftp://chess.test/", "http://[", ""], "invalid"),
}


@pytest.fixture
def job(tmp_path):
    return offline(tmp_path, WEB)


def test_each_url_gets_an_honest_status_in_order(job):
    topics = sitewalk.classify([*STATUSES, "chess.test"], **job)
    assert [(t.url, t.status) for t in topics] == [*STATUSES.items(), ("chess.test", "ok")]
    for topic in topics:
        assert (topic.label is not None) == (topic.status in ("ok", "unsure"))
        assert bool(topic.reason) == (topic.status != "ok")
    assert [topic.label for topic in topics[:4]] == ["Games", "Sports", "Games", "Games"]
    assert topics[2].site == "http://chess.test/" and "chess" in topics[2].words
    assert sitewalk.classify([*STATUSES, "chess.test"], **job) == topics


@pytest.mark.parametrize(
    "markup",
    [
        html("Coming soon", text="Our bakery opens in May with rye bread, cakes and recipes. " * 3),
        html("Why hosts suspend", text="My account has been suspended. " + "It is a saga. " * 50),
        html("Installing nginx", text="You will then see: Welcome to nginx!"),
    ],
)
def test_a_page_that_only_mentions_a_placeholder_has_a_topic(tmp_path, markup):
    assert sitewalk.classify("a.test", **offline(tmp_path, {"http://a.test/": markup}))[0].label


def test_the_threshold_changes_the_status_and_not_the_label(job):
    [low], [high] = (sitewalk.classify("few.test", threshold=t, **job) for t in (0, 1))
    assert (low.status, high.status, low.label) == ("ok", "unsure", high.label)
    with pytest.raises(InputError, match="between 0 and 1"):
        sitewalk.classify("few.test", threshold=60, **job)


def test_crawl_names_the_topic_and_the_store_keeps_it(job):
    topic = sitewalk.crawl("http://frames.test/", **job).topic
    assert topic.label == "Games" and len(topic.runners_up) == 2
    assert sitewalk.sites(db=job["db"])[0].topic == topic


def test_the_results_keep_the_users_columns(job, tmp_path):
    rows = [("Name", "Website", "label"), ("+44 20", "chess.test", "mine"), ("a\nb", "", "é")]
    rows += [("c", "=1+1 x", ""), ("d", "http://me:secret@chess.test/", "", "stray")]
    listed, out = write_rows(tmp_path / "in.csv", rows), tmp_path / "out.csv"
    assert sitewalk.classify_list(listed, out=out, **job) == {"ok": 2, "invalid": 2}
    assert [list(row.values())[:5] for row in read_rows(out)] == [
        ["+44 20", "chess.test", "mine", "ok", "Games"],
        ["a\nb", "", "é", "invalid", ""],
        ["c", "'=1+1 x", "", "invalid", ""],
        ["d", "http://chess.test/", ",stray", "ok", "Games"],
    ]
    assert out.read_text("utf-8").startswith("Name,url,input_label,status,label,confidence,")


def test_it_never_writes_over_an_input(job, tmp_path):
    listed = write_rows(tmp_path / "in.csv", [["chess.test"]])
    (tmp_path / "link.csv").symlink_to(listed)
    for out in (listed, tmp_path / "link.csv", job["archives"]):
        with pytest.raises(InputError, match="an input"):
            sitewalk.classify_list(listed, out=out, **job)
    assert listed.read_text().split() == ["chess.test"]


@pytest.mark.parametrize(("threshold", "redone"), [(0.6, 3), (0.7, 5)])
def test_a_broken_run_goes_on_unless_the_job_changed(job, tmp_path, monkeypatch, threshold, redone):
    rows = [("url", "note"), *((url, 'two\r\n"lines"') for url in list(STATUSES)[:5])]
    listed, out = write_rows(tmp_path / "in.csv", rows), tmp_path / "out.csv"
    real, calls = classification.topic_of, []

    def topic_of(*arguments):
        calls.append(1)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(classification, "topic_of", topic_of)
    with pytest.raises(KeyboardInterrupt):
        sitewalk.classify_list(listed, out=out, **job)
    assert len(read_rows(out)) == 3
    out.write_bytes(out.read_bytes().rpartition(b'""lines')[0])  # As a power cut leaves it.
    counts = sitewalk.classify_list(listed, out=out, threshold=threshold, **job)
    assert len(calls) - 4 == redone
    whole = tmp_path / "whole.csv"
    assert sitewalk.classify_list(listed, out=whole, threshold=threshold, **job) == counts
    assert out.read_bytes() == whole.read_bytes()
    assert not list(tmp_path.glob("*.unfinished"))


def test_a_clear_site_costs_one_page_and_a_trained_model_goes_on_to_fifty(tmp_path):
    web = {f"/p{n}": html(f"Chess game {n}", "/", text=f"chess puzzle {n}") for n in range(80)}
    web["/"] = html("Chess games", *web, text="Play chess, poker and puzzle games online. " * 20)
    with serving(web) as server:
        command = ("classify", server.url, "oops oops", "--delay", 0, "--db", tmp_path / "db")
        first, second = run_json(*command)
        assert (first["label"], first["subtopic"], second["label"]) == (
            "Games",
            "Board Games",
            None,
        )
        assert "words  " in run(*command, "--why").stdout
        assert server.asked == {"/robots.txt": 1, "/": 1}
        run_json(*command, "--model", Path(__file__).parent / "data" / "format-1-best.model")
        assert sum(n for path, n in server.asked.items() if path in web) == 50


def test_a_slogan_is_followed_to_the_pages_that_say_most(tmp_path):
    names = ["Datenschutz", "Kontakt", "Impressum", *(f"Bild {n}" for n in range(20)), "Über uns"]
    menu = "".join(f'<a href="/{n}">{name}</a>' for n, name in enumerate(names))
    web = {f"http://a.test/{n}": html(name, "/", text=f"{n}") for n, name in enumerate(names)}
    web["http://a.test/"] = html("Hallo", text=f"Schön, dass du da bist! {menu}")
    about = "Unser Verein spielt Fußball: Mannschaft, Trainer, Liga, Turnier und Meisterschaft."
    web["http://a.test/23"] = html("Fußball im Verein", "/", text=about)
    job = offline(tmp_path, web)
    [topic] = sitewalk.classify("http://a.test/", **job)
    assert (topic.status, topic.label, topic.pages[0]) == ("ok", "Sports", "http://a.test/23")
    [site] = sitewalk.sites(db=job["db"])
    read = {page.title for page in sitewalk.pages(db=job["db"])}
    assert site.stopped == "sampled" and len(read) <= 8 and not read & set(names[:3])
    assert sitewalk.crawl("http://a.test/", every_url=True, **job).pages == 25


def test_what_a_site_declares_names_its_topic(tmp_path):
    data = '<script type="application/ld+json">{"@type": "Dentist"}</script>'
    web = {"http://a.test/": html("Hale", text=f"Hello {data}")}
    assert sitewalk.classify("a.test", **offline(tmp_path, web))[0].subtopic == "Dentistry"


def test_a_gate_gets_no_topic_and_nothing_is_sent_through_it(tmp_path):
    wine = "<p>Our wines, beers and recipes</p><a href=/terms>Terms</a>"
    consent = html(
        "Wine", text=f"{wine}We use cookies.<form method=post><button>OK</button></form>"
    )
    age = html("Wine", text=f"{wine}<form method=post><input type=date name=dob></form>")
    with serving({"/consent?continue=/": consent}) as other:
        web = {"/": redirect("/age-check?next=/"), "/age-check?next=/": age}
        web["/shop/"] = redirect(other.origin + "/consent?continue=/")
        with serving(web) as server:
            topics = sitewalk.classify([server.url, server.url + "shop/"], db=tmp_path, delay=0)
    assert [(t.status, t.label, t.reason) for t in topics] == [
        ("blocked", None, "it shows nothing without an age check"),
        ("blocked", None, "it shows nothing without consent"),
    ]
    assert set(server.asked) == {"/robots.txt", *web}
    assert set(other.asked) == {"/robots.txt", "/consent?continue=/"}


def test_a_row_says_where_it_landed_on_another_owners_domain(tmp_path):
    web = WEB | {"http://www.chess.test/": redirect("http://chess.test/")}
    web["http://lost.test/"] = redirect("http://gone.test/")
    urls, out = ["moved.test", "www.chess.test", "lost.test", "gone.test"], tmp_path / "out.csv"
    sitewalk.classify(urls, out=out, **offline(tmp_path, web))
    landed = ["http://chess.test/", "", "http://gone.test/", ""]
    assert [row["moved_to"] for row in read_rows(out)] == landed


def test_names_and_the_iab_taxonomy_sort_sites_of_other_languages(tmp_path):
    web = {
        "http://a.test/": html("Адвокат", text="Юридические услуги и защита в суде."),
        "http://b.test/": html("Улыбка", text="Стоматология: лечение зубов для пациентов."),
        "http://c.test/": html("学校", text="我们的老师在教室里帮助学生学习。"),
    }
    job = offline(tmp_path, web)
    for labels in (["law firm", "dentist", "school"], ["Rechtsanwalt", "dentiste", "школа"]):
        assert [topic.label for topic in sitewalk.classify(web, labels=labels, **job)] == labels
    topics = sitewalk.classify(web, taxonomy="iab", **job)
    assert [topic.label for topic in topics] == ["Law", "Medical Health", "Education"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "either some URLs or --list"),
        (("--list", "absent.csv"), "Cannot read absent.csv"),
        (("a.test", "--model", "absent.model"), "Cannot use absent.model"),
        (("a.test", "--labels", "one"), "two or more"),
        (("a.test", "--labels", "law,42"), "'42' has no word"),
        (("a.test", "--labels", "law,art", "--taxonomy", "iab"), "Give only one"),
        (("a.test", "--out", "no/such.csv"), "there is no folder"),
    ],
)
def test_bad_usage_gets_a_plain_message_and_makes_no_store(tmp_path, arguments, message):
    done = run("classify", *arguments, "--from", "unused.warc", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and len(done.stderr.splitlines()) <= 2
    assert not list(tmp_path.iterdir())
