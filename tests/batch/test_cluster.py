"""A real Redis, a real Neo4j and two workers."""

import csv
import json
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import combinations

import psutil
import pytest
from redis import ConnectionError as RedisConnectionError
from redis import Redis

import sitewalk
from sitewalk.batch.cluster.queue import open_queue
from tests.support.commands import BIN, run
from tests.support.kills import wait_until
from tests.support.needs import unavailable
from tests.support.neo4j import free_ports
from tests.support.prose import club, links
from tests.support.server import serving
from tests.support.webs import html, word


@contextmanager
def running(*command):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def queue(tmp_path):
    if not shutil.which("redis-server"):
        unavailable("redis-server is not installed")
    [port] = free_ports(1)

    def answers():
        try:
            return Redis("127.0.0.1", port).ping()
        except RedisConnectionError:
            return False

    with running(
        "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", tmp_path
    ):
        wait_until(answers)
        yield f"redis://127.0.0.1:{port}"


def test_a_killed_workers_sites_are_done_by_another(queue, neo4j_db, tmp_path):
    visits, workers = [], []

    def answer(request):
        """Notes which worker is on which host, and when."""
        started, port = time.monotonic(), request.client_address[1]
        alive = [psutil.Process(w.pid) for w in workers if w.poll() is None]
        owner = next(p.pid for p in alive if port in (c.laddr.port for c in p.net_connections()))
        time.sleep(0.1)
        visits.append((request.server.host, owner, started, time.monotonic()))
        if not request.path.startswith("/~"):
            return None
        return html(request.path, *(word(n) for n in range(4)), "./", text="Tennis and football")

    with ExitStack() as stack:
        servers = [stack.enter_context(serving(lambda path: answer)) for _ in range(4)]
        urls = [f"{server.url}~{name}/" for server in servers for name in ("one", "two", "three")]
        (tmp_path / "urls.txt").write_text("\n".join([*urls, servers[0].url + "gone"]))
        shared = ["--queue", queue, "--db", neo4j_db]
        workers += [
            stack.enter_context(running(BIN / "sitewalk", "worker", *shared)) for _ in range(2)
        ]
        wait_until(lambda: Redis.from_url(queue).scard("rq:workers") == 2)
        files = ["--list", tmp_path / "urls.txt", "--out", tmp_path / "out.csv"]
        classify = stack.enter_context(
            running(BIN / "sitewalk", "classify", *files, *shared, "--delay", 0)
        )
        wait_until(lambda: len(visits) > 20 and visits[-1][1] == workers[0].pid)
        workers[0].kill()
        assert classify.wait(200) == 0

    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        *rows, gone = csv.DictReader(file)
    assert [row["url"] for row in rows] == urls
    assert {row["label"] for row in rows} == {"Sports"}
    assert gone["status"] == "dead"
    assert [(s.site, s.pages, s.stopped) for s in sitewalk.sites(db=neo4j_db)] == [
        (u, 4, "sampled") for u in sorted(urls)
    ]
    assert len({owner for _, owner, _, _ in visits}) == 2
    for one, other in combinations(visits, 2):
        if one[0] == other[0] and one[1] != other[1]:
            assert one[3] <= other[2] or other[3] <= one[2]
    with open_queue(queue) as jobs:
        done = [jobs.fetch_job(job_id) for job_id in jobs.finished_job_registry.get_job_ids()]
        assert {json.loads(job.data)[3]["format"] for job in done} == {3}
        assert {job.timeout for job in done} == {-1}


def test_whole_sites_are_crawled_by_workers_though_one_is_killed(queue, neo4j_db, tmp_path):
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(club(8))) for _ in range(4)]
        servers[0].web["/a1"] = servers[0].web["/a1"].replace("</p>", links({servers[3].url: "Us"}))
        urls = [*(server.url for server in servers), servers[0].url + "gone"]
        (tmp_path / "urls.txt").write_text("\n".join(urls))
        shared = ["--queue", queue, "--db", neo4j_db]
        workers = [
            stack.enter_context(running(BIN / "sitewalk", "worker", *shared)) for _ in range(2)
        ]
        wait_until(lambda: Redis.from_url(queue).scard("rq:workers") == 2)
        with ThreadPoolExecutor(1) as thread:
            crawling = thread.submit(
                sitewalk.crawl_list, tmp_path / "urls.txt", queue=queue, db=neo4j_db
            )
            wait_until(lambda: sum(2 < len(server.log) < 9 for server in servers) == 2)
            workers[0].kill()
            *sites, gone = crawling.result()
    assert [(s.site, s.pages, s.stopped) for s in sites] == [(u, 9, "complete") for u in urls[:4]]
    assert sites[0].links_to_sites == {urls[3]: 1}
    assert "answered 404" in gone.error


def test_a_job_cannot_name_its_own_function(queue, neo4j_db, tmp_path):
    with open_queue(queue) as jobs:
        job = jobs.enqueue("os.mkdir", str(tmp_path / "made"))
        assert run("worker", "--queue", queue, "--db", neo4j_db, "--burst").returncode == 0
        assert "another release" in job.return_value()["error"]
    assert not (tmp_path / "made").exists()


def test_plain_messages(neo4j_db, tmp_path):
    down = f"redis://:hunter2@127.0.0.1:{free_ports(1)[0]}"
    with pytest.raises(sitewalk.SitewalkError, match="Check that Redis runs") as refusal:
        sitewalk.classify("http://127.0.0.1/", db=neo4j_db, queue=down)
    assert "hunter2" not in str(refusal.value)
    with pytest.raises(sitewalk.InputError, match="shared Neo4j"):
        sitewalk.worker(down, db=tmp_path)
    with pytest.raises(sitewalk.InputError, match="shared Neo4j"):
        sitewalk.classify("http://127.0.0.1/", db=tmp_path, queue=down)


def test_a_listed_password_stays_out_of_the_queue(queue, neo4j_db, tmp_path):
    with ExitStack() as stack:
        public, private = (stack.enter_context(serving(club(3))) for _ in range(2))
        urls = [private.url.replace("//", "//ada:sesame@"), public.url]
        (tmp_path / "urls.txt").write_text("\n".join(urls))
        shared = ["--queue", queue, "--db", neo4j_db]
        stack.enter_context(running(BIN / "sitewalk", "worker", *shared))
        run("crawl", "--list", tmp_path / "urls.txt", *shared, "--delay", 0)

    assert {site.site for site in sitewalk.sites(db=neo4j_db)} == {public.url, private.url}
    with open_queue(queue) as jobs:
        done = [jobs.fetch_job(job_id) for job_id in jobs.finished_job_registry.get_job_ids()]
        assert [job.kwargs["urls"] for job in done] == [[public.url]]
