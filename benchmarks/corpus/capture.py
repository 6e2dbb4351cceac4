"""A capture of a running site that follows its junk too, with no help from sitewalk's judgement."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from sitewalk.web.archives.writer import WarcWriter
from sitewalk.web.fetch import Response
from sitewalk.web.urls import origin, try_normalize

_FILE_BYTES = 20_000
"""Where an image or a download is cut."""


def capture(first: list[str], warc: Path, cap: int) -> dict[str, int]:
    """Saves up to `cap` responses, and returns each URL's status.

    It starts with the URLs in `first`, so that the cap cuts only junk.
    """
    warc.unlink(missing_ok=True)
    statuses = {}
    with closing(WarcWriter(warc)) as writer:
        for response in islice(_breadth_first(first), cap):
            kind, body = response.headers.get("content-type", ""), response.body
            is_cut = "ml" not in kind and len(body) > _FILE_BYTES
            kept = body[:_FILE_BYTES] if is_cut else body
            writer.write(
                Response(response.url, response.status, response.headers, kept), is_cut=is_cut
            )
            statuses[response.url] = response.status
    return statuses


def _breadth_first(first: list[str]) -> Iterator[Response]:
    site = origin(first[0]) + "/"
    frontier = deque(dict.fromkeys([*first, site, site + "robots.txt", site + "sitemap.xml"]))
    seen = set(frontier)
    while frontier:
        yield (response := _get(frontier.popleft()))
        for link in _links(response):
            url = try_normalize(link, response.url)
            if url and url.startswith(site) and url not in seen:
                seen.add(url)
                frontier.append(url)


def _get(url: str) -> Response:
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=120)) as connection:
        connection.request("GET", url.removeprefix(origin(url)), headers={"user-agent": "capture"})
        answer = connection.getresponse()
        headers = {name.lower(): value for name, value in answer.getheaders()}
        return Response(url, answer.status, headers, answer.read())


def _links(response: Response) -> Iterable[str]:
    if location := response.headers.get("location"):
        return [location]
    if "ml" not in response.headers.get("content-type", ""):
        return []
    page = LexborHTMLParser(response.body)
    base = page.css_first("base[href]")
    base = try_normalize(base.attributes["href"], response.url) if base else response.url
    links = [node.attributes["href"] or "" for node in page.css("a[href], link[href], area[href]")]
    links += [node.attributes["src"] or "" for node in page.css("frame[src], iframe[src]")]
    links += [node.text() for node in page.css("loc")]
    return filter(None, (try_normalize(link, base) for link in links))
