"""`scrapy crawl`, with what Scrapy's users do to it."""

import csv
import gzip
import json
import os
import re
import subprocess

import pytest
from scrapy.settings import Settings, default_settings

import sitewalk
from sitewalk_scrapy.user_settings import refuse_unsupported
from tests.support.commands import ROOT, run
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, word

RULES = "User-agent: *\nDisallow: /private\n\nUser-agent: mybot\nDisallow: /b"
SITE = {
    "/": html("Home", "/a", "/b", "/private", "/drafts/x", text="Welcome home"),
    "/a": Reply(
        gzip.compress(html("A", "/").encode()), headers=HTML | {"content-encoding": "gzip"}
    ),
    "/b": html("B", "/"),
    "/private": html("Private", "/"),
    "/drafts/x": html("Draft", "/"),
    "/robots.txt": Reply(RULES, headers={}),
}
TITLES = ["A", "B", "Draft", "Home"]
MINE = """
import scrapy
from sitewalk_scrapy.spiders.walker import WalkerSpider

class Idle:
    def process_request(self, request):
        pass

class Replace:
    def process_request(self, request):
        if not request.meta.get("seen"):
            return request.replace(meta={"seen": True}, dont_filter=True)

class ReplaceLate:
    def process_request(self, request):
        if not request.meta.get("late"):
            return request.replace(meta=request.meta | {"late": True})

class Rebuild:
    def process_request(self, request):
        if not request.meta.get("seen"):
            lost = request.url.endswith("/b")
            url = request.url + "?elsewhere" * lost
            return scrapy.Request(url, meta={"seen": True}, dont_filter=True)

class Read:
    def process_response(self, request, response):
        if response.status == 200 and "robots" not in request.url:
            print("title:", response.css("title::text").get())
        return response

class LogIn:
    @classmethod
    def from_crawler(cls, crawler):
        self = cls()
        self.crawler = crawler
        return self

    async def process_request(self, request):
        if request.url.endswith("/b"):
            for url in (request.url[:-1] + "login", request.url[:-1] + "private"):
                try:
                    await self.crawler.engine.download_async(scrapy.Request(url, method="POST"))
                except scrapy.exceptions.IgnoreRequest as refusal:
                    print("refused:", refusal)

class Proxy:
    def process_request(self, request):
        import os
        request.meta["proxy"] = os.environ["MY_PROXY"]

class Close(LogIn):
    def process_request(self, request):
        if request.url.endswith("/a"):
            import asyncio
            asyncio.ensure_future(self.crawler.engine.close_spider_async(reason="mine"))

class Headings(WalkerSpider):
    name = "headings"

    def parse_page(self, response, page):
        title = response.css("title::text").get()
        yield {"title": title, "kind": page["kind"], "url": response.url}

class Awaited(WalkerSpider):
    name = "awaited"

    async def parse_page(self, response, page):
        return page | {"first": response.urljoin(response.css("a::attr(href)").get())}

class Mistaken(WalkerSpider):
    name = "mistaken"

    def parse(self, response):
        yield {}

class Follows(WalkerSpider):
    name = "follows"

    def parse_page(self, response, page):
        yield response.follow("/more")

class Pipeline:
    def process_item(self, item):
        return item | {"words": len(item["text"].split())}
"""


@pytest.fixture
def walk(tmp_path):
    """Runs the walker with these settings. The result has its `items` and their `titles`."""
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "scrapy.cfg").write_text("[settings]\ndefault = sitewalk_scrapy.settings")
    feed = tmp_path / "pages.jsonl"

    def walk(server, *arguments, spider="walker", db="db", status=0, env=None, **settings):
        env = os.environ | (env or {})
        env["PYTHONPATH"] = os.pathsep.join([str(tmp_path), env.get("PYTHONPATH", "")])
        settings = {"DOWNLOAD_DELAY": 0} | settings
        texts = {k: json.dumps(v) if isinstance(v, dict) else v for k, v in settings.items()}
        done = run(
            *("crawl", spider, f"-aseed={server.url}", f"-adb={db}", "-O", feed, *arguments),
            *(f"-s{name}={text}" for name, text in texts.items()),
            program="scrapy",
            cwd=tmp_path,
            env=env,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        lines = feed.read_text().splitlines() if status == 0 else []
        done.items = list(map(json.loads, lines))
        done.titles = sorted(item["title"] for item in done.items)
        return done

    return walk


@pytest.mark.parametrize(
    "mine", [{"mine.Idle": 543}, {"mine.Replace": 543, "mine.ReplaceLate": 999}], ids=str
)
def test_a_users_middlewares_are_added_to_ours(walk, mine):
    with serving(SITE) as server:
        done = walk(server, "-aconcurrency=1", DOWNLOADER_MIDDLEWARES=mine)
    assert done.titles == TITLES
    assert "/private" not in server.asked
    assert set(server.asked.values()) == {1}


def test_a_request_that_a_middleware_loses_is_named_and_does_not_hang_the_walk(walk):
    with serving(SITE) as server:
        done = walk(server, DOWNLOADER_MIDDLEWARES={"mine.Rebuild": 543})
    assert done.titles == ["A", "Draft", "Home"]
    assert "a Scrapy middleware dropped it" in done.stderr


def test_middlewares_read_text_and_their_own_requests_are_guarded(walk):
    with serving(SITE) as server:
        done = walk(server, DOWNLOADER_MIDDLEWARES={"mine.Read": 543, "mine.LogIn": 544})
    assert "title: A\n" in done.stdout
    assert "refused: robots.txt forbids it" in done.stdout
    assert ("/login" in server.asked, "/private" in server.asked) == (True, False)


def test_a_middleware_can_name_a_proxy(walk):
    with serving({}) as server, serving({server.url: html("By proxy")}) as proxy:
        mine = {"mine.Proxy": 350}
        done = walk(server, env={"MY_PROXY": proxy.origin}, DOWNLOADER_MIDDLEWARES=mine)
    assert (done.titles, server.log) == (["By proxy"], [])


def test_a_users_pipeline_gets_whole_items(walk):
    with serving(SITE) as server:
        done = walk(server, ITEM_PIPELINES={"mine.Pipeline": 900})
    [home] = [item for item in done.items if item["title"] == "Home"]
    assert home.keys() >= {"url", "reason", "score", "text", "words"}
    assert home["text"].startswith("Welcome home")


def test_items_are_the_rows_of_jsonl_and_kind_narrows_them(walk, tmp_path):
    login = html("Log in", "/", text="<form><input name=user><input type=password></form>")
    with serving(SITE | {"/b": login}) as server:
        every, narrowed = walk(server), walk(server, "-akind=content")
        wrong = walk(server, "-akind=article", status=2)
    sitewalk.export(format="jsonl", out=tmp_path / "rows", db=tmp_path / "db")
    rows = (tmp_path / "rows").read_text().splitlines()
    assert every.items == list(map(json.loads, rows))
    assert narrowed.items == [item for item in every.items if item["kind"] == "content"] != []
    assert "Log in" in set(every.titles) - set(narrowed.titles)
    assert "There is no kind 'article'" in wrong.stderr


def test_parse_page_gets_each_page_live_from_the_store_and_from_an_archive(walk):
    mine = {"spider": "headings", "SPIDER_MODULES": "mine"}
    with serving(SITE) as server:
        live = walk(server, "-awarc=a.warc", **mine)
        server.log.clear()
        stored = walk(server, **mine)
        archived = walk(server, "-aarchive=a.warc", db="other", **mine)
        awaited = walk(server, spider="awaited", SPIDER_MODULES="mine")
    assert (live.titles, live.items[0].keys()) == (TITLES, {"title", "kind", "url"})
    assert live.items == stored.items == archived.items
    assert set(server.asked) <= {"/robots.txt"}
    assert {item["first"] for item in awaited.items} == {server.url, server.url + "a"}


@pytest.mark.parametrize("spider", ["mistaken", "follows"])
def test_a_subclass_that_cannot_work_is_told_of_parse_page(walk, spider):
    with serving(SITE) as server:
        done = walk(server, spider=spider, SPIDER_MODULES="mine", status=2)
    assert "parse_page" in done.stderr


def test_settings_may_name_our_own_parts(walk):
    ours = "sitewalk_scrapy.middlewares"
    parts = ["addresses.AddressGuard", "robots.Robots", "credentials.Credentials", "retry.Retry"]
    parts = [f"{ours}.{part}" for part in [*parts, "throttle.Throttle"]]
    with serving(SITE) as server:
        done = walk(
            server,
            DOWNLOADER_MIDDLEWARES={part: 100 * n for n, part in enumerate(parts, 1)},
            DOWNLOAD_HANDLERS={"http": "sitewalk_scrapy.handler.GuardedHandler"},
            SCHEDULER="sitewalk_scrapy.scheduler.WalkScheduler",
        )
    assert done.titles == TITLES


def test_the_user_agent_chooses_the_rules_and_headers_are_sent(walk):
    with serving(SITE) as server:
        done = walk(
            server,
            USER_AGENT="mybot/1.0",
            DEFAULT_REQUEST_HEADERS={"Accept-Language": "cy"},
            COMPRESSION_ENABLED=0,
            HTTPAUTH_USER="me",
            HTTPAUTH_DOMAIN=server.host,
        )
    assert done.titles == ["A", "Draft", "Home", "Private"]
    names = ("User-Agent", "Accept-Language", "Accept-Encoding", "Authorization")
    sent = {tuple(entry.headers[name] for name in names) for entry in server.log}
    assert sent == {("mybot/1.0", "cy", "identity", "Basic bWU6")}


def test_settings_for_retries_size_and_delay(walk):
    web = SITE | {"/a": Reply(status=418), "/b": html("B", text="x" * 9_000)}
    with serving(web) as server:
        limits = {"RETRY_TIMES": 4, "RETRY_HTTP_CODES": 418, "DOWNLOAD_MAXSIZE": 5_000}
        done = walk(server, **limits, DOWNLOAD_DELAY=0.3, DOWNLOAD_DELAY_JITTER=0)
    assert (done.titles, server.asked["/a"]) == (["Draft", "Home"], 5)
    assert server.log[-1].at - server.log[0].at >= 0.3 * (len(server.log) - 2)


@pytest.mark.parametrize("setting", [{"CLOSESPIDER_PAGECOUNT": 3}, {"CLOSESPIDER_TIMEOUT": 3}])
def test_a_closespider_setting_stops_cleanly_with_the_site_so_far(walk, tmp_path, setting):
    chain = {f"/{n}": html(word(n), f"/{n + 1}") for n in range(200)}
    with serving(chain | {"/": html("Home", "/0")}) as server:
        done = walk(server, "-adelay=0.1", **setting)
    [site] = sitewalk.sites(db=tmp_path / "db")
    assert (site.stopped, site.pages) == ("interrupted", len(done.items))
    assert site.pages == 2 if "CLOSESPIDER_PAGECOUNT" in setting else 0 < site.pages < 40
    assert f"'finish_reason': '{next(iter(setting)).lower()}'" in done.stderr


def test_a_component_may_close_the_spider(walk, tmp_path):
    with serving(SITE) as server:
        walk(server, DOWNLOADER_MIDDLEWARES={"mine.Close": 543})
    assert sitewalk.sites(db=tmp_path / "db")[0].stopped == "interrupted"


def test_the_http_cache_answers_a_second_run(walk):
    with serving(SITE) as server:
        first = walk(server, db="first", HTTPCACHE_ENABLED=1)
        server.log.clear()
        second = walk(server, db="second", HTTPCACHE_ENABLED=1)
    assert (first.titles, second.items, server.log) == (TITLES, first.items, [])


def test_a_setting_that_cannot_work_is_refused(walk, tmp_path):
    with serving(SITE) as server:
        done = walk(server, status=2, DEPTH_LIMIT=2)
    assert "does not use the setting DEPTH_LIMIT: a walk has no depth" in done.stderr
    assert not server.log
    assert not (tmp_path / "db").exists()


WORKING = (
    "ADDONS ASYNCIO_ AUTOTHROTTLE_ AWS_ BOT_NAME CLOSESPIDER_ COMMANDS_ COMPRESSION_ CONCURRENT_ "
    "COOKIES_ENABLED DEFAULT_ DOWNLOAD_DELAY DOWNLOAD_HANDLERS DOWNLOAD_MAXSIZE DOWNLOAD_SLOTS "
    "DOWNLOAD_TIMEOUT DOWNLOADER_MIDDLEWARES DOWNLOADER_STATS EXTENSIONS FEED FILES_ FORCE_ GCS_ "
    "HTTPAUTH_ HTTPCACHE_ HTTPPROXY_ENABLED IMAGES_ ITEM_ LOG MAIL_ MEM PERIODIC_ RANDOMIZE_ "
    "REACTOR_ REMOTE_ REQUEST_FINGER RETRY_ENABLED RETRY_HTTP RETRY_TIMES ROBOTSTXT_USER SCRAPER_ "
    "SPIDER_ STATS TELNET TWISTED_REACTOR USER_AGENT WARN_"
)
NOT_FOR_THIS_SPIDER = "CRAWLSPIDER_ EDITOR FTP_ NEWSPIDER_ TEMPLATES_"


def test_every_other_standard_setting_is_refused(caplog):
    """It fails when a new Scrapy brings a setting that nobody has thought about."""
    known = tuple(f"{WORKING} {NOT_FOR_THIS_SPIDER}".split())
    names = {name for name in vars(default_settings) if name.isupper()} - {"DOWNLOADER"}
    names = {name for name in names if not name.startswith(known)}
    for value in ("0", "1"):
        given = dict.fromkeys(names, value) | {"SCHEDULER": default_settings.SCHEDULER}
        given["REFERRER_POLICIES"] = {"mine": value}
        refuse_unsupported(Settings(given))
    assert set(re.findall(r"the setting (\w+)", caplog.text)) == names


def test_the_project_in_the_manual(tmp_path):
    assert run("startproject", "myproject", tmp_path, program="scrapy").returncode == 0
    manual = (ROOT / "docs" / "scrapy.md").read_text()
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", manual, re.S):
        with (tmp_path / name).open("a") as file:
            file.write(code)
    (tmp_path / "myproject/spiders/own.py").write_text(
        "import scrapy\n"
        "class Own(scrapy.Spider):\n"
        "    name = 'own'\n"
        "    async def start(self): yield scrapy.Request(self.url)\n"
        "    def parse(self, response): yield {'title': 'Own', 'text': response.text}\n"
    )
    [command] = re.findall(r"```sh\n(scrapy crawl walker .*)\n", manual)

    def scrapy(*words):
        done = run(*words, program="scrapy", cwd=tmp_path, stdin=subprocess.DEVNULL)
        assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
        with (tmp_path / "pages.csv").open() as file:
            return {row["title"]: row["words"] for row in csv.DictReader(file)}, done.stderr

    with serving(SITE) as server:
        rows, _ = scrapy(*re.sub(r"https://\S+", server.url, command).split()[1:])
        assert rows == {"Home": "6", "A": "1", "Private": "1"}
        rows, log = scrapy("crawl", "own", f"-aurl={server.url}")
    assert list(rows) == ["Own"]
    assert "RedirectMiddleware" in log
    assert "AddressGuard" not in log
