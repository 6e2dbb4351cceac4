"""Webs with true boundaries. Each folder has `pages.warc.gz` and `tasks.json`.

A capture of one application, with a `truth.json` as in `benchmarks.corpus`, is a web too.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

from sitewalk.boundary.guided import GuidedWalk
from sitewalk.boundary.guided.judge import Judge
from sitewalk.boundary.walk import Corrections, Walk
from sitewalk.boundary.walks import start_walk
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.finding import Finding
from sitewalk.options import CrawlOptions
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page
from sitewalk.web.urls import normalize, origin


def spelt_as_truth(url: str) -> str:
    url = normalize(url) or url
    return url.removesuffix("index.html") if url.endswith("/index.html") else url


@dataclass(frozen=True)
class Task:
    name: str
    seed: str
    kind: str
    pages: frozenset[str]
    either: frozenset[str]
    """Pages that count neither for nor against."""
    roots: tuple[str, ...] = ()
    """The URLs of the sections that the site fills, where the pages alone do not show them."""

    def counted(self, urls: Iterable[str]) -> set[str]:
        return set(map(spelt_as_truth, urls)) - (self.either - self.pages)

    def f1(self, found: Iterable[str]) -> float:
        counted = self.counted(found)
        return 2 * len(counted & self.pages) / (len(counted) + len(self.pages))

    def foreign(self, fetched: Iterable[str]) -> float:
        """Pages fetched outside the site, for each true page."""
        return len(self.counted(fetched) - self.pages) / len(self.pages)


class Web:
    """Parses each page once, however many crawls ask for it."""

    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        self.path = folder / "pages.warc.gz"
        self.tasks = self._read_tasks(folder)
        self.sources = frozenset([self.name])
        """The webs that its pages come from."""
        self._fetches: dict[str, Fetch] = {}

    def _read_tasks(self, folder: Path) -> list[Task]:
        return [
            Task(
                task["name"],
                task["seed"],
                task["kind"],
                frozenset(map(spelt_as_truth, task["pages"])),
                frozenset(map(spelt_as_truth, task.get("either", ()))),
            )
            for task in json.loads((folder / "tasks.json").read_text(encoding="utf-8"))
        ]

    @cached_property
    def archive(self) -> Archive:
        return Archive([self.path])

    def urls(self) -> list[str]:
        return self.archive.urls()

    def fetch(self, url: str) -> Fetch:
        if url not in self._fetches:
            self._fetches[url] = self.archive.fetch(url)[0]
        return self._fetches[url]

    def crawl(
        self,
        seed: str,
        options: CrawlOptions,
        start: Callable[[Page, CrawlOptions, Corrections], Walk] = start_walk,
    ) -> Finding:
        """The product's own crawl, less the store."""
        crawl = Crawl(seed, options, start=start)
        while not crawl.stopped:
            crawl.receive(self.fetch(crawl.wanted.popleft()))
        finding = crawl.finding()
        if finding is None:
            raise SystemExit(f"{self.name}: the seed {seed} gives no page")
        return finding

    def walk(self, seed: str, judge: Judge, **limits: int) -> Finding:
        """A guided crawl that skips no pattern, because the truth counts listings too."""
        walk = partial(GuidedWalk, seed_is_home=False, corrections={}, judge=judge)
        options = CrawlOptions(archives=(self.name,), **limits)
        return self.crawl(seed, options, lambda page, *_: walk(page))


class Application(Web):
    """One site, which must keep all of its content. Its other pages count neither way."""

    def _read_tasks(self, folder: Path) -> list[Task]:
        truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
        seed, pages = truth["seed"], frozenset(map(spelt_as_truth, truth["content"]))
        root = seed if "neighbours" in truth else origin(seed) + "/"
        own = frozenset(spelt_as_truth(url) for url in self.urls() if url.startswith(root))
        inner = min(truth["content"][1:], key=lambda url: sha256(url.encode()).digest())
        return [Task("home", seed, "host", pages, own), Task("deep", inner, "deep", pages, own)]


def webs_in(data: Path) -> list[Web]:
    """Less the applications that need a browser, or whose content is not HTML."""
    webs = [Web(path.parent) for path in sorted(data.glob("*/tasks.json"))]
    for path in sorted(data.glob("*/truth.json")):
        truth = json.loads(path.read_text(encoding="utf-8"))
        if not (truth.get("render") or truth.get("documents")):
            webs.append(Application(path.parent))
    if not webs:
        raise SystemExit(f"{data} has no folder with a tasks.json or a truth.json")
    return webs


def web_folders(data: Path) -> list[Path]:
    folders = sorted(path.parent for path in data.glob("*/tasks.json"))
    if not folders:
        raise SystemExit(f"{data} has no folder with a tasks.json")
    return folders
