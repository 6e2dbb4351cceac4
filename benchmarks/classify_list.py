"""Whether `classify --list` costs the same for each site in a long list as in a short one.

python -m benchmarks.classify_list [--sites 5000]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.topics import TOPICS, prose
from tests.support.webs import html, write_warc


def run(folder, sites):
    """CPU seconds a site, and peak memory in MB, for made-up sites of three pages."""
    rng, folder = random.Random(0), folder / str(sites)
    folder.mkdir()
    homes = [f"http://site{number}.test/" for number in range(sites)]
    web = {
        home + path: html(home + path, "/", "/a", "/b", text=prose(TOPICS[n % 3], rng, length=300))
        for n, home in enumerate(homes)
        for path in ("", "a", "b")
    }
    write_warc(folder / "web.warc", web)
    (folder / "urls.txt").write_text("\n".join(homes))
    program = Path(sys.executable).with_name("sitewalk")
    command = [program, "classify", "--list", "urls.txt", "--out", "out.csv", "--from", "web.warc"]
    process = subprocess.Popen([*command, "--db", "db"], cwd=folder, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("classify failed")
    return (usage.ru_utime + usage.ru_stime) / sites, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sites", type=int, default=5_000)
    sites = parser.parse_args().sites
    with tempfile.TemporaryDirectory() as scratch:
        short, long = (run(Path(scratch), count) for count in (sites // 10, sites))
    for count, (seconds, memory) in ((sites // 10, short), (sites, long)):
        print(f"{count:,} sites: {1000 * seconds:.1f} ms of CPU a site, {memory:.0f} MB")
    print(f"Ratios: time {long[0] / short[0]:.2f}, memory {long[1] / short[1]:.2f}")


if __name__ == "__main__":
    main()
