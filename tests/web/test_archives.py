import gzip
import random
import shutil
import subprocess
import zipfile

import pytest

import sitewalk
from sitewalk.errors import InputError
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Outcome
from tests.support.needs import unavailable
from tests.support.server import serving
from tests.support.webs import html, redirect, word, write_warc

WEB = {f"http://a.test/{n}": html(word(n), text=word(n) * 20) for n in range(12)}
TITLES = {url: word(n) for n, url in enumerate(WEB)}
OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def record(kind, uri, block, **fields):
    fields = {name.replace("_", "-"): value for name, value in fields.items()}
    head = {"WARC-Type": kind, "WARC-Target-URI": uri, **fields, "Content-Length": len(block)}
    lines = "".join(f"{name}: {value}\r\n" for name, value in head.items())
    return f"WARC/1.0\r\n{lines}\r\n".encode() + block + b"\r\n\r\n"


def titles(*paths):
    with Archive(paths) as archive:
        fetches = [archive.fetch(url)[0] for url in archive.urls()]
    return {fetch.url: fetch.page.title for fetch in fetches if fetch.page}


def saved(path, data):
    path.write_bytes(data)
    return path


def zipped(path, members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", compression) as package:
        for name, data in members.items():
            package.writestr(name, data)
    return path


def test_plain_gzipped_and_gzipped_as_one_stream(tmp_path, caplog):
    plain = write_warc(tmp_path / "a.warc", WEB)
    assert titles(plain) == TITLES
    assert titles(write_warc(tmp_path / "b.warc.gz", WEB)) == TITLES
    assert titles(saved(tmp_path / "c.bin", gzip.compress(plain.read_bytes()))) == TITLES
    assert not caplog.records


@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_wacz_and_a_wacz_of_waczs(tmp_path, compression):
    warc = write_warc(tmp_path / "a.warc.gz", WEB).read_bytes()
    members = {"datapackage.json": "{}", "archive/data.warc.gz": warc}
    inner = zipped(tmp_path / "inner.wacz", members, compression)
    assert titles(inner) == TITLES
    assert (
        titles(zipped(tmp_path / "o.wacz", {"x.wacz": inner.read_bytes()}, compression)) == TITLES
    )


def test_the_dialects_of_other_crawlers(tmp_path, caplog):
    packed = gzip.compress(b"<title>Packed</title>")
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed)
    records = [
        record("response", "dns:a.test", b"20260101 a.test. 1 IN A 127.0.0.1"),
        record("request", "http://a.test/asked", b"GET /asked HTTP/1.1\r\n\r\n"),
        record("resource", "urn:pageinfo:http://a.test/", b"{}"),
        record("resource", "http://a.test/r", b"<title>Resource</title>", Content_Type="text/html"),
        record("response", "<http://a.test/w>", OK + b"\r\n<title>Brackets</title>"),
        record(
            "response",
            "http://a.test/c",
            OK + b"Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n\r\n" + chunked,
        ),
        record(
            "response", "http://a.test/n", OK + b"Transfer-Encoding: chunked\n\n<title>Not</title>"
        ),
        record(
            "response", "http://a.test/t", OK + b"\r\n<title>Cut</title><p", WARC_Truncated="time"
        ),
        record("response", "http://a.test/2", b"HTTP/2 200\r\n\r\n<html><title>Two</title>"),
        record("response", "http://a.test/empty", b""),
    ]
    found = titles(saved(tmp_path / "a.warc", b"".join(records)))
    assert sorted(found.values()) == ["Brackets", "Cut", "Not", "Packed", "Resource", "Two"]
    assert not caplog.records


def test_a_revisit_finds_its_original_in_any_file_and_keeps_its_own_links(tmp_path):
    body = b"\r\n<title>Same</title><a href=next>n</a>"
    original = record("response", "http://a.test/1/", OK + body, WARC_Payload_Digest="sha1:X")
    revisit = record("revisit", "http://a.test/2/", b"", WARC_Payload_Digest="sha1:X")
    files = [saved(tmp_path / "r.warc", revisit), saved(tmp_path / "o.warc", original)]
    for order in (files, files[::-1]):
        with Archive(order) as archive:
            assert list(archive.fetch("http://a.test/2/")[0].page.links) == ["http://a.test/2/next"]
    with Archive(files[:1]) as archive:
        assert "earlier one that these archives lack" in archive.fetch("http://a.test/2/")[0].detail


def test_the_latest_good_capture_answers(tmp_path):
    def capture(year, head, title):
        block = head + b"\r\n<title>%s</title>" % title
        return record("response", "http://a.test/", block, WARC_Date=f"{year}-01-01T00:00:00Z")

    captures = [
        capture(2021, OK, b"New"),
        capture(2020, OK, b"Old"),
        capture(2022, b"HTTP/1.1 503 Busy\r\n", b"Busy"),
    ]
    assert titles(saved(tmp_path / "a.warc", b"".join(captures))) == {"http://a.test/": "New"}


@pytest.mark.parametrize("form", ["plain", "members", "stream"])
def test_a_cut_archive_keeps_its_whole_records_and_warns(tmp_path, caplog, form):
    records = [record("response", url, OK + b"\r\n" + page.encode()) for url, page in WEB.items()]
    parts = [gzip.compress(part) for part in records] if form == "members" else records
    rng = random.Random(1)
    for _ in range(40):
        whole = rng.randrange(1, len(parts))
        data = b"".join(parts[:whole]) + parts[whole][: rng.randrange(1, len(parts[whole]) - 9)]
        caplog.clear()
        path = saved(tmp_path / "cut.warc", gzip.compress(data)[:-8] if form == "stream" else data)
        assert titles(path) == dict(list(TITLES.items())[:whole])
        assert "cut.warc is cut short" in caplog.text


def test_records_after_damage_are_kept(tmp_path, caplog):
    parts = [
        gzip.compress(record("response", u, OK + b"\r\n" + p.encode())) for u, p in WEB.items()
    ]
    parts[4] = parts[4][:60]
    found = titles(saved(tmp_path / "a.warc.gz", b"".join(parts)))
    assert found == {url: title for url, title in TITLES.items() if url != "http://a.test/4"}
    assert "damaged" in caplog.text


def with_a_damaged_name(path):
    return zipped(path, {"é.warc": "x"}).read_bytes().replace("é".encode(), b"\xff\xff")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path, "No such file"),
        (lambda path: saved(path, b""), "not a WARC"),
        (lambda path: saved(path, b"url,label\n"), "not a WARC"),
        (lambda path: saved(path, gzip.compress(b"words")), "not a WARC"),
        (lambda path: saved(path, b"PK\x03\x04 and no more"), "damaged ZIP"),
        (lambda path: saved(path, with_a_damaged_name(path)), "damaged ZIP"),
        (lambda path: zipped(path, {"a.txt": "x"}), "holds no WARC"),
        (lambda path: zipped(path, dict.fromkeys(map(str, range(10_001)), "")), "over 10,000"),
        (lambda path: zipped(path, {"a.warc": b" " * 2**27}, zipfile.ZIP_DEFLATED), "200 times"),
        (lambda path: path.mkdir() or path, "no folder named after a host"),
    ],
)
def test_a_wrong_file_gets_a_plain_message(tmp_path, make, cause):
    with pytest.raises(InputError, match=cause):
        Archive([make(tmp_path / "input")])


@pytest.mark.parametrize("is_gzip", [False, True])
def test_the_limit_on_unpacking_holds_for_a_whole_wacz(tmp_path, is_gzip):
    zeros = record("resource", "urn:zeros", bytes(30 * 2**20)) * 2
    member = gzip.compress(zeros) if is_gzip else zeros
    members = {f"archive/{n}.warc": member for n in range(6)}
    compression = zipfile.ZIP_STORED if is_gzip else zipfile.ZIP_DEFLATED
    with pytest.raises(InputError, match=r"a\.wacz: it unpacks to over 200 times"):
        Archive([zipped(tmp_path / "a.wacz", members, compression)])


def test_every_archive_in_a_folder_is_read_or_named(tmp_path, caplog):
    first, second, *_ = [{url: page} for url, page in WEB.items()]
    (tmp_path / "2020").mkdir()
    write_warc(tmp_path / "a.warc", first)
    write_warc(tmp_path / "2020" / "b.warc.open", second)
    zipped(tmp_path / "c.wacz", {"c.warc": (tmp_path / "a.warc").read_bytes(), "d.warc.xz": "x"})
    for name in ("old.arc.bz2", "a.warc.xz", "notes.txt", "._a.warc"):
        saved(tmp_path / name, b"x")
    assert list(titles(tmp_path)) == [*first, *second]
    named = [message.partition(" was not read")[0] for message in caplog.messages]
    assert named == [f"{tmp_path}/{n}" for n in ("a.warc.xz", "c.wacz:d.warc.xz", "old.arc.bz2")]


def test_an_httrack_folder(tmp_path):
    pages = {"index.html": "Project", "a.test_8080/index.html": "Home", "a.test_8080/é b.html": "B"}
    for name, title in pages.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(html(title), encoding="utf-8")
    (tmp_path / "hts-cache").mkdir()
    assert titles(tmp_path) == {
        "http://a.test:8080/": "Home",
        "http://a.test:8080/%C3%A9%20b.html": "B",
    }


def test_a_mirror_serves_nothing_outside_its_folder(tmp_path):
    (tmp_path / "mirror/a.test").mkdir(parents=True)
    (tmp_path / "mirror/a.test/index.html").write_text(html("Home"))
    (tmp_path / "mirror/a.test/out.html").symlink_to(saved(tmp_path / "x.html", b"<html>secret"))
    with Archive([tmp_path / "mirror"]) as archive:
        for path in ("out.html", "..%2F..%2Fx.html"):
            assert archive.fetch(f"http://a.test/{path}")[0].outcome is Outcome.NOT_ARCHIVED


@pytest.mark.parametrize("flags", [[], ["--adjust-extension"], ["--adjust-extension", "-k"]])
def test_what_a_real_wget_wrote_gives_the_same_site_as_the_server(tmp_path, flags):
    if not shutil.which("wget"):
        unavailable("wget is not installed")
    web = {
        "/": html(
            "Home", "/a.html", "/dir/", "/about", "/post?id=1", "/old.html", "/caf%C3%A9.html"
        ),
        "/a.html": html("A", "/"),
        "/dir/": html("Dir", "../", "deep.html"),
        "/dir/deep.html": html("Deep", "/"),
        "/about": html("About", "/"),
        "/post?id=1": html("Post", "/"),
        "/caf%C3%A9.html": html("Café", "/"),
        "/old.html": redirect("/missing.html"),
    }
    with serving(web) as server:
        command = [
            "wget",
            "-q",
            "--no-proxy",
            "--mirror",
            "-P",
            "mirror",
            "--warc-file=wget",
            *flags,
        ]
        subprocess.run([*command, server.url], cwd=tmp_path, check=False)
        sitewalk.crawl(server.url, db=tmp_path / "live", delay=0)
    live = sitewalk.pages(db=tmp_path / "live")
    assert len(live) == 7
    sitewalk.crawl(server.url, db=tmp_path / "warc", archives=tmp_path / "wget.warc.gz")
    assert sitewalk.pages(db=tmp_path / "warc") == live
    sitewalk.crawl(server.url, db=tmp_path / "folder", archives=tmp_path / "mirror")
    mirrored = sitewalk.pages(db=tmp_path / "folder")
    assert sorted(page.title for page in mirrored) == sorted(page.title for page in live)
    if "-k" not in flags:  # Converted links name the files, not the URLs.
        assert [page.url for page in mirrored] == [page.url for page in live]
