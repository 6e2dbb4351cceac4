"""Captured applications with their true pages, crawled as the product crawls them."""

import json
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from unittest import mock

from sitewalk.content.kinds import judge
from sitewalk.crawling.crawl import Crawl
from sitewalk.options import CrawlOptions
from sitewalk.stages.kinds import with_kinds
from sitewalk.stages.site_model import model_of
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch, Outcome

_SAME_SOFTWARE = {"multisite": "wordpress", "woocommerce": "wordpress"}


class Site:
    """Its `fetch` answers as a server would. It is also as much of a store as the kinds need."""

    def __init__(self, name, truth, fetch):
        self.name, self.truth, self.fetch = name, truth, fetch
        self.family = truth.get("family") or _SAME_SOFTWARE.get(name, name.partition("-")[0])
        self.content = set(truth["content"])

    def pages(self, urls):
        return (self.fetch(url).page for url in urls)

    def read_pages(self, read, urls):
        return map(read, self.pages(urls))

    def corrections(self):
        return {}

    def crawl(self, **options):
        """What the crawl found, and the URLs that it asked for."""
        documents = self.truth.get("documents", False)
        crawl, asked = Crawl(self.truth["seed"], CrawlOptions(documents=documents, **options)), []
        while not crawl.stopped:
            asked.append(crawl.wanted.popleft())
            crawl.receive(self.fetch(asked[-1]))
        return crawl.finding(), asked

    def model(self, **options):
        return model_of(self, self.crawl(**options)[0])

    def judged(self, **options):
        found, asked = self.crawl(**options)
        return with_kinds(self, found), asked

    def score(self, urls):
        """F1 and recall. A second address stands for its page once, and is wrong after that."""
        urls = set(urls) - set(self.truth.get("either", ()))
        right = {self.truth.get("same", {}).get(url, url) for url in urls} & self.content
        return 2 * len(right) / (len(urls) + len(self.content)), len(right) / len(self.content)

    def labels(self, urls):
        """For each URL, whether it is content, or None if either answer would do."""
        same, either = self.truth.get("same", {}), set(self.truth.get("either", ()))
        unmet = self.content - set(urls)
        return [
            url in self.content if url not in either and same.get(url) not in unmet else None
            for url in urls
        ]


class Capture:
    def __init__(self, folder, documents):
        self._path, self._documents, self._answers = folder / "pages.warc.gz", documents, {}

    @cached_property
    def archive(self):
        return Archive([str(self._path)], documents=self._documents)

    def fetch(self, url):
        if url not in self._answers:
            found = self.archive.fetch(url)[0]
            if found.outcome is Outcome.NOT_ARCHIVED:
                found = Fetch(url=url, outcome=Outcome.BROKEN, status=404)
            self._answers[url] = found
        return self._answers[url]


def captured_sites(folders):
    """Each subfolder with a `truth.json`, but for those that need a browser."""
    for path in sorted(path for folder in folders for path in Path(folder).glob("*/truth.json")):
        truth = json.loads(path.read_text(encoding="utf-8"))
        if not truth.get("render"):
            capture = Capture(path.parent, truth.get("documents", False))
            yield Site(path.parent.name, truth, capture.fetch)


@contextmanager
def using(weights):
    with mock.patch.object(judge, "shipped_weights", lambda: weights):
        yield
