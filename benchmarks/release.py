"""This checkout beside an older one that has its own .venv, taking turns in one run.

python -m benchmarks.release OLDER_CHECKOUT [manuals|lists|large-site ...]
"""

import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.sites import site, write_warc
from benchmarks.speed.live import POSTGRESQL_MANUAL, PYTHON_MANUAL, served
from benchmarks.speed.measure import SITEWALK, Run, compiled, measure
from benchmarks.speed.offline import ORIGIN, small_sites
from tests.support.commands import ROOT

Command = Sequence[object]
Contest = Callable[..., list[tuple[Run, Run]]]


def contest(older: Path, db: Path) -> Contest:
    """Runs commands in order into an empty store. Gives each one's older and newer median run."""

    def run(*commands: Command, rounds: int = 1) -> list[tuple[Run, Run]]:
        runs: tuple[list[list[Run]], ...] = [], []
        for _ in range(rounds):
            for side, program in zip(runs, (older / ".venv/bin/sitewalk", SITEWALK), strict=True):
                shutil.rmtree(db, ignore_errors=True)
                side.append([measure(program, *command, "--db", db) for command in commands])
        old, new = ([_median(each) for each in zip(*side, strict=True)] for side in runs)
        return list(zip(old, new, strict=True))

    return run


def _median(runs: Sequence[Run]) -> Run:
    return Run(*(median(run[field] for run in runs) for field in range(3)), output="")


def show(work: str, *steps: tuple[Run, Run]) -> None:
    old, new = (sum(step[side].seconds for step in steps) for side in (0, 1))
    old_cpu, new_cpu = (sum(step[side].cpu_seconds for step in steps) for side in (0, 1))
    old_size, new_size = (max(step[side].megabytes for step in steps) for side in (0, 1))
    print(
        f"{work}: {old / new:.2f} times as fast ({old:.1f} s, now {new:.1f} s); "
        f"{old_cpu / new_cpu:.2f} in CPU time; {old_size:.0f} MB, now {new_size:.0f} MB",
        flush=True,
    )


def manuals(run: Contest, folder: Path) -> None:
    export = ["export", "--format", "chunks", "--out", folder / "chunks.jsonl"]
    for manual in PYTHON_MANUAL, POSTGRESQL_MANUAL:
        with served(manual) as url:
            crawl, first, second = run(["crawl", url, "--delay", 0], export, export, rounds=3)
        show(f"{manual.parent.name}, crawl", crawl)
        show("  and the first export", crawl, first)
        show("  a second export", second)


def lists(run: Contest, folder: Path) -> None:
    warc, urls = folder / "hosts.warc.gz", folder / "urls.txt"
    urls.write_text("\n".join(small_sites(warc, 1_000)))
    show("split of 1,000 hosts", *run(["split", warc], rounds=3))
    classify = ["classify", "--list", urls, "--from", warc, "--out", folder / "topics.csv"]
    show("classify --list of them", *run(classify, rounds=3))


def large_site(run: Contest, folder: Path) -> None:
    warc = write_warc(folder / "site.warc.gz", site(ORIGIN, 100_000))
    show("100,000 pages", *run(["crawl", ORIGIN, "--from", warc, "--max-pages", 1_000_000]))


if __name__ == "__main__":
    parts = {"manuals": manuals, "lists": lists, "large-site": large_site}
    checkout = Path(sys.argv[1]).resolve()
    compiled(checkout), compiled(ROOT)
    for name in sys.argv[2:] or parts:
        with TemporaryDirectory() as scratch:
            parts[name](contest(checkout, Path(scratch) / "db"), Path(scratch))
