"""Builds and captures sites for `benchmarks.content`: python -m benchmarks.corpus FOLDER [NAME...]

It needs Debian 12, uv, npm and Maven. Each site runs on a loopback port of its own.
"""

import argparse
import shlex
import signal
import sys
from contextlib import suppress
from pathlib import Path

from benchmarks.corpus.building import NAMES, build, missing_packages, serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--serve", choices=NAMES, metavar="NAME", help="run a built site live")
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the server is stopped too.
    if given.serve:
        if not (given.folder / given.serve / "truth.json").exists():
            parser.error(f"{given.serve} is not built in {given.folder}")
        with suppress(KeyboardInterrupt):
            serve(given.folder / given.serve)
        return
    if unknown := set(given.names) - set(NAMES):
        parser.error(f"there is no site named {', '.join(sorted(unknown))}")
    names = given.names or NAMES
    if missing := missing_packages(names):
        sys.exit(f"First run: apt-get install --no-install-recommends {shlex.join(missing)}")
    for name in names:
        build(name, given.folder / name)
        print("Built", given.folder / name, flush=True)


main()
