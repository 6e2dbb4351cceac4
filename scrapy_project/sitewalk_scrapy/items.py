"""A site's pages as Scrapy items. They wait for the crawl's end, when the boundary is settled."""

from collections.abc import Iterator
from typing import Any

from sitewalk.store.protocol import Store


def items_of(store: Store, home: str) -> Iterator[dict[str, Any]]:
    ranks = store.ranks(home)
    for decision in store.decisions(home):
        for page in store.pages([decision.url] if decision.in_site else []):  # Unless damaged.
            yield {
                "url": decision.url,
                "reason": decision.reason,
                "title": page.title,
                "score": ranks.get(page.url),
                "text": page.text,
            }
