"""The whole store as every output reads it: a row for each site, and the links between them."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from sitewalk.outputs.csv_lines import csv_line
from sitewalk.stages.citations import site_links
from sitewalk.stages.conclude import describe
from sitewalk.store.protocol import Store

_COLUMNS = ("site", "title", "pages", "content", "stopped", "topic", "confidence", "topic_status")
_MORE_COLUMNS = ("cites", "cited_by", "doubts", "seed")


class Corpus:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.links = site_links(store)
        self.sites = [describe(store, site) for site in store.sites()]
        self.numbers = {site.site: number for number, site in enumerate(self.sites)}

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        cites = Counter(link.source for link in self.links)
        cited_by = Counter(link.target for link in self.links)
        return [
            {
                "site": site.site,
                "title": site.title,
                "pages": site.pages,
                "content": site.kinds.get("content", 0),
                "stopped": site.stopped,
                "topic": site.topic and site.topic.label,
                "confidence": site.topic and site.topic.confidence,
                "topic_status": site.topic and site.topic.status,
                "cites": cites[site.site],
                "cited_by": cited_by[site.site],
                "doubts": len(site.doubts) + len(site.kind_doubts),
                "seed": site.seed,
            }
            for site in self.sites
        ]

    def spreadsheet(self) -> Iterator[str]:
        yield csv_line([*_COLUMNS, *_MORE_COLUMNS])
        yield from (csv_line(row.values()) for row in self.rows)
