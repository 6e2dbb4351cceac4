"""Names the topic of every row of a table, and writes the answers as they come."""

import dataclasses
import logging
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from itertools import islice

from sitewalk.batch.examples import site_options
from sitewalk.batch.gather import check_list_options, gather_sites
from sitewalk.batch.gathered import Gathered, Purpose
from sitewalk.batch.results_file import ResultsFile
from sitewalk.batch.tables import Table, tidy
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CrawlKeywords, CrawlOptions
from sitewalk.outputs.files import output_path
from sitewalk.stages.topic import failure_topic, topic_of
from sitewalk.store.protocol import Store
from sitewalk.topics.answer import LIST_TIMEOUT, USER, Topic
from sitewalk.topics.model import Model
from sitewalk.topics.model_file import to_bytes
from sitewalk.web.urls import as_shown, hostname, registered_domain, spellings

logger = logging.getLogger(__name__)


def list_options(options: CrawlKeywords, queue: str | None) -> CrawlOptions:
    return dataclasses.replace(site_options({"timeout": LIST_TIMEOUT, **options}), queue=queue)


def _owner(url: str) -> str:
    return registered_domain(hostname(url))


@dataclasses.dataclass(frozen=True)
class Classification:
    """One job of `classify`: its model, its crawl options and its store."""

    model: Model
    threshold: float
    options: CrawlOptions
    db: Db

    def __post_init__(self) -> None:
        check_list_options(self.options, self.db)
        if not 0 <= self.threshold <= 1:
            raise InputError(f"--threshold must be between 0 and 1, not {self.threshold}.")

    def run(
        self,
        table: Table,
        out: AnyPath | None,
        inputs: Sequence[AnyPath | None],
        each: Callable[[Topic], object] | None,
    ) -> dict[str, int]:
        path = output_path(out, "--out", [*inputs, *self.options.archives]) if out else None
        total = sum(1 for _ in table.rows())
        statuses: Counter[str] = Counter()
        with ExitStack() as stack:
            store = stack.enter_context(open_store(self.db, "create"))
            results = None
            if path:
                results = ResultsFile(path, table, self._identity(table), may_resume=each is None)
                statuses = stack.enter_context(results).resumed.copy()
            if done := statuses.total():
                logger.info("Going on after row %d of %s.", done, out)
            for cells, topic in self._answers(store, table, done, total):
                statuses[topic.status] += 1
                if results:
                    results.write(cells, topic)
                if each:
                    each(topic)
        return dict(statuses.most_common())

    def _answers(
        self, store: Store, table: Table, done: int, total: int
    ) -> Iterator[tuple[list[str], Topic]]:
        waiting: deque[list[str]] = deque()

        def urls() -> Iterator[str]:
            for row in islice(table.rows(), done, None):
                waiting.append(row.cells)
                yield tidy(row.cells[table.url_column])

        read = partial(self._topic, store)
        purpose: Purpose = "topic" if self.model.is_translating else "training"
        for topic in gather_sites(store, urls(), self.options, read, total - done, purpose=purpose):
            yield waiting.popleft(), topic

    def _topic(self, store: Store, gathered: Gathered) -> Topic:
        url, site, failure = as_shown(gathered.url), gathered.site, gathered.failure
        if site is None:
            topic, landing = failure_topic(url, failure), failure.url if failure else None
        else:
            topic, landing = topic_of(store, site, self.model, self.threshold), site.home
            stored = store.topics(site.home)
            if topic != next((each for each in stored if each.source != USER), None):
                store.save_topic(site.home, topic)
            topic = next((each for each in stored if each.source == USER), topic)
        has_moved = landing and _owner(landing) != _owner(spellings(gathered.url)[0])
        return dataclasses.replace(topic, url=url, moved_to=landing if has_moved else None)

    def _identity(self, table: Table) -> str:
        """The same for two runs only if their rows may stand in one file."""
        settings = repr(
            (
                table.digest,
                self.threshold,
                self.options.archives,
                self.options.render,
                self.options.no_render,
            )
        )
        return sha256(settings.encode() + to_bytes(self.model)).hexdigest()
