"""SIGKILL at random moments of a live crawl, on both back ends: does it still end the same?

Usage: python -m benchmarks.kills [KILLS]
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.sites import page, path_of_page
from tests.support.kills import crawl_with_kills, result_of, start_crawl
from tests.support.neo4j import local_server
from tests.support.server import serving

PAGES = 300


def main(wanted: int) -> None:
    web = {path_of_page(n): page(n, PAGES) for n in range(PAGES)}
    with tempfile.TemporaryDirectory() as folder, serving(web) as server:
        root = Path(folder)
        with local_server(root / "neo4j") as neo4j:
            os.environ["NEO4J_PASSWORD"] = neo4j.password

            def empty_neo4j(_: int) -> str:
                neo4j.clear()
                return neo4j.uri

            print("| Back end | Kills | Crawls | Same result | Pages fetched again, a kill |")
            print("|---|---|---|---|---|")
            for name, empty in (("embedded", lambda n: str(root / str(n))), ("Neo4j", empty_neo4j)):
                for warm_up in range(-3, 0):  # Timed cold, most kills would come too late.
                    db, started = empty(warm_up), time.monotonic()
                    start_crawl(server.url, db).communicate()
                seconds, expected = time.monotonic() - started, result_of(db)
                rng, trials = random.Random(0), []
                while (kills := sum(trial.kills for trial in trials)) < wanted:
                    delays = [rng.uniform(0, seconds) / share for share in (1, 2)]
                    trials.append(crawl_with_kills(server, empty(len(trials)), expected, delays))
                same = sum(trial.is_same for trial in trials)
                again = sum(trial.fetched_again for trial in trials) / kills
                print(f"| {name} | {kills} | {len(trials)} | {same} | {again:.1f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
