"""How fast `classify --list` gets through slow and silent sites, beside another checkout.

    python -m benchmarks.lists [--beside CHECKOUT] [--sites N] [--unclear SHARE]

Each site has 61 pages, a loopback address of its own (which needs Linux), and answers in 250 ms.
One in 20 accepts connections and never answers. An unclear site is all made-up words, so that
its topic never becomes sure.
"""

import argparse
import asyncio
import csv
import random
import resource
import socket
import tempfile
import threading
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from time import monotonic

from aiohttp import web

from benchmarks.sites import page, path_of_page
from benchmarks.speed.measure import measure, program_in

PAGES, DELAY, SILENT_EVERY = 61, 0.25, 20
NUMBERS = {path_of_page(number): number for number in range(PAGES)}
SUBJECTS = [
    "Our dentists treat teeth and gums, and welcome new patients.",
    "The rugby club's fixtures, league results and coaching.",
    "Recipes for bread, cakes and soups, with their ingredients.",
]


class Web:
    def __init__(self, sites, unclear=0.5, pages=PAGES, delay=DELAY, silent_every=SILENT_EVERY):
        self._pages, self._delay, self._silent_every = pages, delay, silent_every
        self.asked = defaultdict(list)
        self._unclear = unclear
        self._listeners = [
            socket.create_server((f"127.1.{n // 250}.{n % 250 + 1}", 0)) for n in range(sites)
        ]
        self.urls = ["http://{}:{}/".format(*each.getsockname()) for each in self._listeners]
        threading.Thread(target=asyncio.run, args=[self._serve()], daemon=True).start()

    async def _serve(self):
        runner = web.ServerRunner(web.Server(self._answer, access_log=None))
        await runner.setup()
        for number, listener in enumerate(self._listeners, 1):
            if not self._silent_every or number % self._silent_every:
                await web.SockSite(runner, listener).start()
        await asyncio.Event().wait()

    async def _answer(self, request):
        self.asked[request.host].append(monotonic())
        await asyncio.sleep(self._delay)
        if NUMBERS.get(request.path, self._pages) >= self._pages:
            return web.Response(status=404)
        rng = random.Random(request.host.partition(":")[0])
        markup = page(NUMBERS[request.path], self._pages, f"Site {rng.randrange(10**6)}")
        if rng.random() >= self._unclear:
            markup = markup.replace("<h1>", f"<h1>{rng.choice(SUBJECTS)} ")
        return web.Response(text=markup, content_type="text/html")


def run(name, checkout, served):
    served.asked.clear()
    with tempfile.TemporaryDirectory() as folder:
        listed, out = Path(folder, "urls.txt"), Path(folder, "out.csv")
        listed.write_text("\n".join(served.urls))
        command = ["classify", "--list", listed, "--out", out, "--db", Path(folder, "db")]
        done = measure(*program_in(checkout), *command)
        statuses = Counter(row["status"] for row in csv.DictReader(out.read_text().splitlines()))
    gaps = sorted(b - a for times in served.asked.values() for a, b in pairwise(times))
    print(
        f"{name}: {done.seconds:.1f} s ({done.cpu_seconds:.1f} s of CPU), "
        f"{len(served.urls) / done.seconds * 3600:,.0f} sites an hour, {done.megabytes:.0f} MB, "
        f"{sum(map(len, served.asked.values())):,} requests, a median of "
        f"{gaps[len(gaps) // 2]:.2f} s apart on each host; {dict(statuses)}",
        flush=True,
    )
    return done.seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beside", type=Path, help="another checkout of sitewalk")
    parser.add_argument("--sites", type=int, default=400)
    parser.add_argument("--unclear", type=float, default=0.5, help="the share of unclear sites")
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    served = Web(arguments.sites, arguments.unclear)
    ours = run("This checkout", Path(__file__).parents[1], served)
    if arguments.beside:
        print(
            f"{run('The other', arguments.beside, served) / ours:.1f} times as many sites an hour"
        )


if __name__ == "__main__":
    main()
