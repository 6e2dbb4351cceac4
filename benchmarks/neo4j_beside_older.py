"""A crawl into Neo4j beside an older checkout's: python -m benchmarks.neo4j_beside_older CHECKOUT

The checkout needs its own .venv. The time is that of the processor, for sitewalk and the server.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import sites
from benchmarks.speed.measure import SITEWALK, measure
from sitewalk.neo4j_server.processes import process_of
from tests.support.neo4j import Server, local_server

PAGES = 2_000


def compare(server: Server, older: Path, folder: Path, rounds: int = 5, pages: int = PAGES) -> None:
    """The first round is left out, since Java compiles the server's code during it."""
    warc = sites.write_warc(folder / "site.warc.gz", sites.site("http://site.test", pages))
    java = process_of(server.home)

    def seconds(program: Path) -> tuple[float, float]:
        server.clear()
        before = sum(java.cpu_times()[:2])
        run = measure(program, "crawl", "http://site.test/", "--from", warc, "--db", server.uri)
        return run.cpu_seconds, sum(java.cpu_times()[:2]) - before

    ratios = []
    for _ in range(rounds):
        old, new = seconds(older / ".venv/bin/sitewalk"), seconds(SITEWALK)
        ratios.append(sum(new) / sum(old))
        print("older {:.1f} + {:.1f} s, now {:.1f} + {:.1f} s".format(*old, *new), flush=True)
    print(f"{median(ratios[1:]):.2f} times as long")


if __name__ == "__main__":
    checkout = Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
    with TemporaryDirectory() as scratch, local_server(Path(scratch, "neo4j")) as started:
        compare(started, checkout, Path(scratch))
