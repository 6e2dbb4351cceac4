from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Neo4j holds a whole transaction in memory, so nothing of a site's size goes into one."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
