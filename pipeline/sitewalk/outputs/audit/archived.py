"""Answers an audit's questions from archives, with no connection."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress

from sitewalk.outputs.audit.inquiry import Ask, Follow
from sitewalk.web.archives import Archive
from sitewalk.web.compression import decompress
from sitewalk.web.limits import MAX_DECODED_BYTES, UnreadableError
from sitewalk.web.requisites import Kind
from sitewalk.web.urls import origin, place


def ask_archives(
    paths: Sequence[str],
    base: str | None,
    beyond: Ask | None,
    urls: Iterable[str],
    follow: Follow,
    whole: Container[str],
    kinds: Mapping[str, Kind],
) -> None:
    """With a `base`, the path is a build folder, and `beyond` may ask for other hosts' URLs."""
    waiting, elsewhere = dict.fromkeys(urls), []
    with Archive(paths, base=base) as archive:
        while waiting:
            url, _ = waiting.popitem()
            if base and beyond and place(origin(url)) != place(origin(base)):
                elsewhere.append(url)
                continue
            fetch, body = archive.fetch(url)[0], b""
            with suppress(UnreadableError):
                if url in whole and fetch.status == 200 and (found := archive.whole_response(url)):
                    encoding = found.headers.get("content-encoding", "")
                    body = decompress(found.body, encoding, MAX_DECODED_BYTES)
            waiting |= dict.fromkeys(follow(fetch, body))
    if beyond:
        beyond(elsewhere, follow, whole, kinds)
