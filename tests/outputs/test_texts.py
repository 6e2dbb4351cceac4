"""A site's words for an index: rows, chunks, llms.txt, and only what changed."""

import json
import signal
import subprocess
import time
from itertools import count

import psutil
import pytest

import sitewalk
from tests.outputs.sites import star, store_site
from tests.support.commands import BIN, run
from tests.support.pdfs import ENCRYPTED, pdf
from tests.support.server import serving
from tests.support.webs import Reply, html, word, write_warc

HOME = "https://a.test/"


def story(number, extra=""):
    lines = [" ".join(word(100 * number + 20 * part + n) for n in range(20)) for part in range(2)]
    return f"<h1>Story {number}</h1><h2>Start</h2><p>{lines[0]} {extra}<h2>End</h2><p>{lines[1]}"


class Blog:
    """Every answer has a new token, stylesheet version and clock, and lists the newest stories."""

    def __init__(self):
        self.stories = {f"/news/{n}": story(n) for n in range(8)}
        self._visits = count()

    def __call__(self, path):
        visit = next(self._visits)
        links = [f"<li><a href={url}>On {url}</a>" for url in self.stories]
        own = f"<h1>All</h1><ul>{''.join(links)}</ul>" if path == "/" else self.stories.get(path)
        return own and (
            f"<html lang=en><title>Blog {path}</title><link rel=stylesheet href=/s.css?v={visit}>"
            f"<meta name=description content='About [{path}]'><div><a href=/>Blog</a></div>"
            f"<div>{own}</div><div><b>Neu</b><ul>{''.join(links[-3:])}</ul></div>"
            f"<form><input type=hidden name=t value={visit}></form>Made at 10:00:{visit % 60:02}"
        )


def export(db, path, format="jsonl", **options):
    sitewalk.export(format=format, out=path, db=db, **options)
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_refresh_hash_and_since_agree_on_what_changed(db, tmp_path):
    blog = Blog()
    old, old_chunks, new = (tmp_path / name for name in ("old", "chunks", "new"))
    with serving(blog) as server:
        sitewalk.crawl(server.url, db=db, delay=0)
        export(db, old)
        export(db, old_chunks, "chunks")
        blog.stories["/news/1"] = story(1, "An edit.")
        del blog.stories["/news/2"]
        blog.stories |= {f"/news/{n}": story(n) for n in range(8, 12)}
        changes = sitewalk.crawl(server.url, db=db, delay=0, refresh=True).changes
        rows = export(db, new, since=old)
        assert changes.changed == [server.url, server.url + "news/1"]
        assert (len(changes.added), changes.gone) == (4, [server.url + "news/2"])
        for change in ("added", "changed", "gone"):
            assert [r["url"] for r in rows if r["change"] == change] == getattr(changes, change)

        chunks = export(db, tmp_path / "c", "chunks", since=old_chunks)
        edited = [(c["headings"], c["change"]) for c in chunks if c["url"].endswith("/1")]
        assert edited == [(["Story 1", "Start"], "changed")]
        assert [c["change"] for c in chunks if c["url"].endswith("/2")] == ["gone", "gone"]

        old.write_text(old.read_text() + new.read_text())
        assert not sitewalk.crawl(server.url, db=db, delay=0, refresh=True).changes.changed
        assert export(db, new, since=old) == []


def test_new_pages_that_repeat_a_paragraph_leave_the_old_pages_alone(tmp_path):
    blog, db = Blog(), tmp_path / "db"
    notice = "<p>All rights to this story are with its writer, who thanks you for reading it."
    blog.stories["/news/0"] += notice
    with serving(blog) as server:
        sitewalk.crawl(server.url, db=db, delay=0)
        before = {row["url"]: row["hash"] for row in sitewalk.texts(db=db)}
        blog.stories |= {f"/news/{n}": story(n) + notice for n in range(8, 24)}
        changes = sitewalk.crawl(server.url, db=db, delay=0, refresh=True).changes
    after = {row["url"]: row["hash"] for row in sitewalk.texts(db=db)}
    assert changes.changed == [url for url in before if after[url] != before[url]] == [server.url]


@pytest.fixture(scope="module")
def blog_db(tmp_path_factory):
    blog, folder = Blog(), tmp_path_factory.mktemp("blog")
    blog.stories |= {f"/news/{n}": story(n) for n in range(8, 14)}
    web = {HOME + path[1:]: blog(path) for path in ("/", *blog.stories)}
    sitewalk.crawl(HOME, archives=[write_warc(folder / "blog.warc.gz", web)], db=folder / "db")
    return folder / "db"


def test_rows_carry_what_an_index_needs(blog_db, tmp_path):
    rows = export(blog_db, tmp_path / "all")
    assert list(sitewalk.texts(db=blog_db)) == rows
    expected = {"description": "About [/news/0]", "language": "en", "section": "news"}
    assert rows[1].items() >= (expected | {"published": None, "copy_of": None}).items()
    assert rows[1]["text"].startswith("# Story 0\n\n## Start\n\nwba ")


def test_llms_txt_lists_each_page_once_with_the_key_pages_first(blog_db, tmp_path):
    sitewalk.export(format="llms-txt", out=tmp_path / "llms.txt", db=blog_db)
    lines = [line for line in (tmp_path / "llms.txt").read_text().splitlines() if line]
    assert [line for line in lines if line[0] != "-"] == [
        "# Blog /",
        r"> About \[/\]",
        f"Pages of {HOME}",
        "## Key pages",
        "## news",
    ]
    assert rf"- [Blog /news/3]({HOME}news/3): About \[/news/3\]" in lines
    assert len(lines) == 5 + 15


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["windows", "powershell", "no-last-newline"],
)
def test_an_earlier_export_is_read_however_it_was_saved(blog_db, tmp_path, resave):
    old = tmp_path / "old"
    export(blog_db, old)
    old.write_bytes(resave(old.read_text()))
    assert export(blog_db, tmp_path / "new", since=old) == []


ROW = {"url": HOME, "hash": "0"}


@pytest.mark.parametrize(
    ("content", "format", "cause"),
    [
        (None, "jsonl", "no such file"),
        ("", "jsonl", "no rows"),
        (json.dumps(ROW) + '\n{"url": "ht', "jsonl", "line 2 is not whole JSON"),
        ("[1]", "jsonl", "not a JSON object"),
        (b"\x1f\x8b\x08", "jsonl", "not UTF-8"),
        ({"url": HOME}, "jsonl", "has no 'hash'"),
        (ROW | {"hash": "\ud800"}, "jsonl", "a character that no export writes"),
        (ROW, "chunks", "has no 'id'"),
        (ROW | {"id": "a", "headings": []}, "jsonl", "is a chunk"),
        (ROW | {"change": "added"}, "jsonl", "no whole export before it"),
        (ROW | {"url": "https://b.test/"}, "jsonl", "another site"),
    ],
)
def test_a_damaged_or_foreign_export_is_refused(blog_db, tmp_path, content, format, cause):
    old = tmp_path / "old"
    content = json.dumps(content) if isinstance(content, dict) else content
    if content is not None:
        old.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(sitewalk.InputError, match=cause):
        export(blog_db, tmp_path / "new", format, since=old)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"format": "csv", "since": "x"}, "--since is not for --format csv"),
        ({"format": "wget", "kind": "content"}, "--kind is not for"),
        ({"format": "urls", "kind": ["page"]}, "no kind 'page'"),
        ({"format": "jsonl", "keep": "div["}, "not a CSS selector"),
        ({"format": "jsonl", "drop": [""]}, "not a CSS selector"),
        ({"format": "chunks", "chunk_size": 0}, "too small"),
    ],
)
def test_options_that_make_no_sense_are_refused(blog_db, options, cause):
    with pytest.raises(sitewalk.InputError, match=cause):
        sitewalk.export(db=blog_db, **options)


def test_texts_refuses_an_option_before_any_row_is_asked_for(blog_db):
    with pytest.raises(sitewalk.InputError, match="no kind 'page'"):
        sitewalk.texts(db=blog_db, kind="page")


def test_the_flags_and_a_selector_that_matches_nothing(blog_db):
    flags = "--format chunks --chunk-size 50 --keep p --drop .typo --kind content"
    done = run("export", *flags.split(), "--db", blog_db)
    texts = [
        row["text"] for row in map(json.loads, done.stdout.splitlines()) if row["url"][-2:] == "/0"
    ]
    assert " ".join(texts).split() == [word(n) for n in range(40)]
    assert max(map(len, texts)) <= 50
    assert "--drop '.typo' matched nothing" in done.stderr


@pytest.mark.parametrize("is_live", [True, False])
def test_documents_become_pages_with_text(tmp_path, is_live):
    as_pdf = {"content-type": "application/pdf"}
    web = {
        "/": html("Home", "tides.pdf", "secret.pdf", "notes.txt", text="Our papers."),
        "/tides.pdf": Reply(pdf(["High water is at noon."], title="Tides"), headers=as_pdf),
        "/secret.pdf": Reply(ENCRYPTED, headers=as_pdf),
        "/notes.txt": Reply(
            b"Caf\xe9 notes", headers={"content-type": "text/plain; charset=latin1"}
        ),
    }
    with serving(web) as server:
        warc = write_warc(tmp_path / "a.warc", {server.origin + k: v for k, v in web.items()})
        archives = [] if is_live else [warc]
        sitewalk.crawl(server.url, documents=True, archives=archives, delay=0, db=tmp_path / "db")
    rows = list(sitewalk.texts(db=tmp_path / "db"))[1:]
    assert [(row["title"], row["text"]) for row in rows] == [
        ("Café notes", "Café notes"),
        ("Tides", "High water is at noon."),
    ]
    assert "encrypted" in sitewalk.explain(server.url + "secret.pdf", db=tmp_path / "db").reason


def test_sigterm_during_an_export_leaves_nothing(tmp_path):
    web = star(HOME, *(f"{HOME}{n}" for n in range(1_500)))
    web |= {url: html(url, text=f"<p>{url} has words." * 100) for url in list(web)[1:]}
    db, folder = store_site(tmp_path / "db", web, ["+a.test/"]), tmp_path / "out"
    folder.mkdir()
    command = [BIN / "sitewalk", "export", "--format", "jsonl", "--out", folder / "x", "--db", db]
    with psutil.Popen(command, stderr=subprocess.PIPE) as process:
        while not any(draft.stat().st_size for draft in folder.iterdir()):
            assert process.poll() is None
            time.sleep(0.01)
        workers = process.children(recursive=True)
        process.terminate()
        assert b"Traceback" not in process.communicate()[1]  # It returns once no worker holds it.
        assert process.returncode == 128 + signal.SIGTERM
    _, left = psutil.wait_procs(workers, timeout=3)
    assert [worker.status() for worker in left] == [psutil.STATUS_ZOMBIE] * len(left)
    assert not list(folder.iterdir())
