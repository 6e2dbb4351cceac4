"""The wall time and peak memory of a process, with its children."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SITEWALK = Path(sys.executable).with_name("sitewalk")


class Run(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float
    output: str
    items: int = 1

    @property
    def rate(self) -> float:
        return self.items / self.seconds


def measure(*command: object, statuses: Sequence[int] = (0,), cwd: Path | None = None) -> Run:
    peak, ended = [0], threading.Event()

    def watch(process: psutil.Process) -> None:
        while not ended.wait(0.2):
            with suppress(psutil.Error):
                family = [process, *process.children()]
                peak.append(sum(member.memory_info().rss for member in family))

    with tempfile.TemporaryFile("w+") as errors:
        started, cpu_before = time.perf_counter(), sum(os.times()[2:4])
        process = psutil.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=errors, text=True, cwd=cwd
        )
        threading.Thread(target=watch, args=[process], daemon=True).start()
        output, _ = process.communicate()
        seconds = time.perf_counter() - started
        ended.set()
        if process.returncode not in statuses:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read()[-2000:]}")
    return Run(seconds, max(peak) / 2**20, sum(os.times()[2:4]) - cpu_before, output)


def compiled(checkout: Path) -> list[Path]:
    """Its source folders, with the bytecode that an install would have."""
    folders = [checkout / "pipeline", checkout / "scrapy_project"]
    for folder in folders:
        compileall.compile_dir(folder, quiet=1)
    return folders


def program_in(checkout: Path) -> list[str]:
    """The command that runs that checkout's sitewalk, with this environment's libraries."""
    path = os.pathsep.join(map(str, compiled(checkout)))
    return ["env", f"PYTHONPATH={path}", sys.executable, "-P", "-m", "sitewalk"]


def crawl(url: str, db: Path | str, *flags: object) -> Run:
    """A crawl into an empty store."""
    if isinstance(db, Path):
        shutil.rmtree(db, ignore_errors=True)
    run = measure(SITEWALK, "crawl", url, "--db", db, "--json", *flags)
    return run._replace(items=json.loads(run.output)["pages"])


def side_by_side(contenders: dict[str, Callable[[], Run]], rounds: int = 3) -> dict[str, Run]:
    """Takes turns, so that all meet the same noise, and prints the median run of each."""
    runs = [{name: run() for name, run in contenders.items()} for _ in range(rounds)]
    medians = {name: sorted(each[name] for each in runs)[rounds // 2] for name in contenders}
    for name, run in medians.items():
        figures = f"{run.seconds:7.2f} s {run.rate:8.1f} a second {run.megabytes:6.0f} MB"
        print(f"  {name:<22}{run.items:>8,} in {figures} {run.cpu_seconds:7.1f} CPU s", flush=True)
    return medians
