"""Every limit on a page, met in one crawl under a cap on memory and processor time."""

import gzip
import json
import resource

import sitewalk
from sitewalk.web.limits import MB
from tests.support.kills import start_crawl
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, redirect


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (3072 * MB, 3072 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def test_each_is_refused_with_its_reason_and_the_crawl_goes_on(tmp_path):
    bomb = Reply(gzip.compress(b" " * MB) * 4_000, headers=HTML | {"content-encoding": "gzip"})
    refused = {
        "/large": (b" " * (17 * MB), "larger than 16 MB"),
        "/bomb": (bomb, "unpacks to more than 32 MB"),
        "/links": ("".join(f"<a href=/{n}>x</a>" for n in range(200_000)), "50,000 links"),
        "/deep": ("<div>" * 900_000, "4,000 deep"),
        "/tags": ("<p>" * 2_000_000, "1,000,000 tags"),
    }
    web = {path: reply for path, (reply, _) in refused.items()}
    web |= {f"/hop/{n}": redirect(f"/hop/{n + 1}") for n in range(50)}
    web |= {
        "/": html("Home", *refused, "/hop/0", "/" + "x" * 5_000, "/fine"),
        "/fine": html("Fine", "/"),
    }
    with serving(web) as server, start_crawl(server.url, tmp_path, preexec_fn=cap) as crawl:
        output, errors = crawl.communicate()
    assert crawl.returncode == 0, errors
    assert len(json.loads(output)["key_pages"]) == 2
    assert "Malformed links skipped: 1" in errors
    for path, (_, cause) in (refused | {"/hop/0": (None, "20 redirects")}).items():
        assert cause in sitewalk.explain(server.origin + path, db=tmp_path).reason
