"""The commands as scripts use them: JSON keys, exit statuses and plain messages."""

import os
import re
import shlex
import subprocess
import sys

import pytest

import sitewalk
from sitewalk.cli.crawling import crawl
from sitewalk.demo import SEED, WEB
from sitewalk.options import CrawlKeywords, CrawlOptions
from tests.support.commands import run, run_json
from tests.support.webs import html, write_warc

HOME = "http://fernhill.test/observatory/"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    db = tmp_path_factory.mktemp("demo") / "store"
    return db, run_json("demo", "--db", db)


def test_the_demo_finds_the_observatory(demo):
    db, site = demo
    assert (site["site"], site["seed"], site["stopped"]) == (HOME, SEED, "complete")
    assert site["fetched"] > site["pages"] >= len(site["key_pages"]) == 10
    assert (site["topic"]["status"], site["topic"]["label"]) == ("ok", "Science")
    assert run_json("sites", env=os.environ | {"SITEWALK_DB": str(db)}) == [site]
    urls = [page["url"] for page in run_json("pages", "--db", db)]
    assert len(urls) == site["pages"]
    assert len({url.split("/")[2] for url in urls}) == 2
    assert not any("night-kitchen" in url for url in urls)


def test_the_demo_ends_with_commands_that_work(tmp_path):
    *_, key_pages, explain, _ = run("demo", cwd=tmp_path).stdout.splitlines()
    for line, expected in ((key_pages, "Why"), (explain, "Out: ")):
        assert expected in subprocess.check_output(shlex.split(line), cwd=tmp_path, text=True)


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (["pages", "--all"], {"url", "title", "in_site", "reason"}),
        (["rank", "--top", 1], {"url", "score"}),
        (["neighbours", HOME], {"out", "in"}),
        (["explain", HOME], {"url", "in_site", "reason"}),
        (["query", "MATCH (s:Site) RETURN s.home AS home"], {"home"}),
    ],
)
def test_json_keys(demo, words, keys):
    found = run_json(*words, "--db", demo[0])
    assert keys <= set(found[0] if isinstance(found, list) else found)


def test_scores_sum_to_the_size_of_the_component(demo):
    weighted, plain = (sitewalk.rank(db=demo[0], top=0, plain=flag) for flag in (False, True))
    assert weighted != plain
    for ranked in (weighted, plain):
        assert sum(page.score for page in ranked) == pytest.approx(len(ranked))


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["crawl", "http://[oops"], 2, "it is malformed"),
        (["crawl", SEED, "--from", "missing.warc"], 2, "No such file"),
        (["crawl", SEED, "--from", __file__], 2, "not a WARC"),
        (["crawl", SEED, "--from", WEB, "--max-pages", 0], 2, "--max-pages must be at least 1"),
        (["crawl", SEED, "--from", WEB, "--max-time", "nan"], 2, "--max-time must be"),
        (["crawl", SEED, "--from", WEB, "--db", __file__], 2, "it is a file"),
        (["crawl", "absent.test", "--from", WEB], 1, "it is not archived"),
        (["pages"], 2, "There is no store"),
    ],
)
def test_bad_input_gets_plain_lines(tmp_path, words, status, cause):
    done = run(*words, cwd=tmp_path)
    message = [line for line in done.stderr.splitlines() if not line.startswith("Pages fetched")]
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr
    assert len(message) <= 2


def test_a_title_cannot_steer_the_terminal(tmp_path):
    title = "\x1b[2J\x9b31m\u202e[bold]Hello\x07"
    warc = write_warc(tmp_path / "a.warc", {"http://a.test/": html(title)})
    shown = run("crawl", "a.test", "--from", warc, cwd=tmp_path).stdout
    assert "[bold]Hello" in shown
    assert not re.search("[\x1b\x9b\u202e\x07]", shown)


def test_version_and_completion():
    assert run("--version").stdout == f"sitewalk {sitewalk.__version__}\n"
    asking = {"_SITEWALK_COMPLETE": "complete_bash", "COMP_WORDS": "sitewalk cr", "COMP_CWORD": "1"}
    assert run(env=os.environ | asking).stdout.split() == ["crawl"]


def test_help_imports_nothing_heavy():
    code = "import sys, sitewalk.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "scrapy", "ladybug", "neo4j", "msgspec", "selectolax"} & set(loaded)


def test_every_option_is_a_keyword_and_a_flag():
    keywords = set(CrawlKeywords.__annotations__)
    assert keywords == set(CrawlOptions.__dataclass_fields__) - {"queue", "given"}
    assert keywords <= set(crawl.__annotations__)


def test_every_public_name_exists():
    assert all(getattr(sitewalk, name).__name__ == name for name in sitewalk.__all__)
