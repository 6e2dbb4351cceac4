"""Widens a neighbourhood one query at a time: Cypher takes no parameter for a path's length."""

from collections.abc import Callable, Iterable


def within_hops(url: str, hops: int, step: Callable[[list[str]], Iterable[str]]) -> list[str]:
    seen, rim = {url}, [url]
    for _ in range(hops):
        rim = sorted(set(step(rim)) - seen)
        if not rim:
            break
        seen.update(rim)
    return sorted(seen - {url})
