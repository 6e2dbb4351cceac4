"""--requisites and WACZ files, down to a replay in pywb and Chromium."""

import gzip
import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from fastwarc.warc import ArchiveIterator, WarcRecordType

import sitewalk
from sitewalk.web.archives.packing import search_key
from sitewalk.web.limits import MB
from tests.support.commands import BIN, ROOT, run
from tests.support.replay import needs_replay_programs, replaying, shown
from tests.support.server import serving
from tests.support.webs import Reply, html, redirect


def file(body, kind, **headers):
    return Reply(body, headers={"content-type": kind, **headers})


def image(colour):
    shape = f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"><rect fill="{colour}"'
    return file(f'{shape} width="90" height="60"/></svg>', "image/svg+xml")


def site(cdn):
    head = '<link rel=stylesheet href="/s.css?v=1&a=2"><script type=module src=/m.js></script>'
    head += "<script defer src=/plain.js></script>"
    pictures = f'<img src="{cdn}/logo.svg"><img src=/moved.svg srcset="/moved.svg 1x, /2x.svg 2x">'
    sheet = gzip.compress(b'@import "css/more.css"; body { color: navy }')
    return {
        "/": html("Home", "/caf%C3%A9/", "/thumb?id=1", text=f"Welcome {pictures}", head=head),
        "/caf%C3%A9/": html("Café", "/", text="Open daily <img src=/thumb?id=1>", head=head),
        "/s.css?v=1&a=2": file(sheet, "text/css", **{"content-encoding": "gzip"}),
        "/css/more.css": file("body { background: url(../Tile%20A.svg) }", "text/css"),
        "/m.js": file('import "./n.js"', "text/javascript"),
        "/n.js": file("export const n = 1", "text/javascript"),
        "/plain.js": file('document.body.append("Written by a script")', "text/javascript"),
        "/moved.svg": redirect("/1x.svg"),
        **dict.fromkeys(["/1x.svg", "/2x.svg", "/thumb?id=1"], image("teal")),
        "/Tile%20A.svg": image("wheat"),
    }


def saved_in(warc):
    with warc.open("rb") as stream:
        records = ArchiveIterator(stream, WarcRecordType.response)
        return [record.headers["WARC-Target-URI"] for record in records]


def test_each_requisite_is_saved_once_and_is_no_page(tmp_path):
    warc = tmp_path / "site.warc.gz"
    with serving({"/logo.svg": image("red")}) as cdn, serving(site(cdn.origin)) as server:
        bare = sitewalk.crawl(server.url, db=tmp_path, delay=0, warc=warc)
        assert "/m.js" not in server.asked
        for _ in range(2):
            whole = sitewalk.crawl(server.url, db=tmp_path, delay=0, warc=warc, requisites=True)
    assert (whole.pages, whole.fetched, whole.warnings) == (bare.pages, bare.fetched, [])
    wanted = {server.origin + path for path in server.web} | {cdn.url + "logo.svg"}
    assert set(saved_in(warc)) >= wanted
    twice = {path for path, count in (server.asked + cdn.asked).items() if count > 1}
    assert twice <= {"/robots.txt", "/thumb?id=1"}  # The first crawl did not read that image.


def test_what_cannot_be_saved_is_named_and_asked_for_again(tmp_path):
    sources = ["/big", "/private.png", "/down", "/loop/0", "http://outside.test/a.png"]
    web = {
        "/": html("Home", text="".join(f"<img src={source}>" for source in sources)),
        "/robots.txt": file("User-agent: *\nDisallow: /private", "text/plain"),
        "/big": lambda request: Reply(iter([bytes(17 * MB)]), headers={}),
        "/down": Reply(status=500),
        **{f"/loop/{n}": redirect(f"/loop/{n + 1}") for n in range(30)},
    }
    options = {"db": tmp_path, "delay": 0, "warc": tmp_path / "a.warc", "requisites": True}
    with serving(web) as server:
        said = "\n".join(sitewalk.crawl(server.url, **options).warnings)
        web["/down"] = image("red")
        assert "/down" not in "\n".join(sitewalk.crawl(server.url, **options).warnings)
    assert "/big: it is larger than 16 MB" in said
    assert "/private.png: robots.txt forbids it" in said
    assert "/down: it answered 500" in said
    assert "/loop/20: it lies behind more than 20 imports or redirects" in said
    assert "outside.test/a.png: the crawl began on loopback" in said


def test_requisites_past_the_limit_or_the_time_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr("sitewalk_scrapy.requisites.MAX_REQUISITES", 40)
    images = {f"/{n}.svg": image("red") for n in range(50)}
    home = html("Home", text="".join(f"<img src={path}>" for path in images))
    options = {"db": tmp_path, "warc": tmp_path / "a.warc", "requisites": True}
    with serving(images | {"/": home}) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0, warc=options["warc"])
        hurried = sitewalk.crawl(server.url, delay=0.2, max_time=2, **options)
        finished = sitewalk.crawl(server.url, delay=0, **options)
    assert hurried.stopped == "max-time"
    assert "Stopped before all requisites were saved" in hurried.warnings[-1]
    assert "the limit is 40 requisites" in finished.warnings[0]
    assert finished.warnings[-1] == "Further requisites that the archive lacks: 5."
    assert sum(server.asked[path] for path in images) == 40


def test_a_wacz_grows_with_its_crawl_and_gives_the_same_site(tmp_path):
    wacz = tmp_path / "site.wacz"
    with serving(site("")) as server:
        sitewalk.crawl(server.url, db=tmp_path / "live", delay=0, warc=wacz, max_pages=1)
        arguments = [f"-aseed={server.url}", f"-adb={tmp_path / 'live'}", f"-awarc={wacz}"]
        done = run("crawl", "walker", *arguments, "-adelay=0", "-arequisites=yes", program="scrapy")
    assert done.returncode == 0, done.stderr
    assert (server.asked["/"], server.asked["/n.js"]) == (1, 1)
    assert [path.name for path in tmp_path.glob("site*")] == ["site.wacz"]
    _, *pages = map(json.loads, zipfile.ZipFile(wacz).read("pages/pages.jsonl").splitlines())
    live = sitewalk.pages(db=tmp_path / "live")
    assert [(page["url"], page["title"]) for page in pages] == [
        (server.url, "Home"),
        (server.url + "caf%C3%A9/", "Café"),
    ]
    sitewalk.crawl(server.url, db=tmp_path / "replay", archives=wacz)
    assert sitewalk.pages(db=tmp_path / "replay") == live


def test_anothers_wacz_is_left_alone(tmp_path):
    (wacz := tmp_path / "theirs.wacz").write_text("mine")
    with serving({}) as server, pytest.raises(sitewalk.InputError, match="not a WACZ that"):
        sitewalk.crawl(server.url, db=tmp_path, warc=wacz)
    assert wacz.read_text() == "mine"


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://www.A.test/", "test,a)/"),
        ("http://a.test:8080/D//caf%C3%A9/?b=1&a=%7E", "test,a:8080)/d/caf%c3%a9?a=~&b=1"),
        ("http://127.0.0.1/a%2520b.eot?", "1,0,0,127)/a%20b.eot"),
    ],
)
def test_index_keys(url, key):
    assert search_key(url) == key


def test_the_archivists_guide_gives_a_valid_wacz_that_replays_as_the_site_looked(tmp_path):
    needs_replay_programs()
    guide = (ROOT / "docs/guides/archivist.md").read_text()
    *steps, serve = "".join(re.findall(r"not run.*?```sh\n(.*?)```", guide, re.S)).splitlines()
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    with serving({"/logo.svg": image("red")}) as cdn, serving(site(cdn.origin)) as server:
        script = re.sub(r"https://\S+", server.url, "\n".join(steps))
        subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, check=True)
        urls = [server.url, server.url + "caf%C3%A9/"]
        live = shown(urls)
    verdict = run("validate", "-f", tmp_path / "lab.wacz", program=shutil.which("wacz"))
    assert "Validation succeeded" in verdict.stdout, verdict.stdout + verdict.stderr
    with replaying(serve.split(), tmp_path, "lab") as prefix:
        replayed = shown([prefix + url for url in urls])
    assert [view.missing for view in replayed] == [[], []]
    assert [view.screenshot for view in replayed] == [view.screenshot for view in live]
