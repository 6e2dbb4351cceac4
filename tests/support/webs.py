"""A web is a dict from URL to HTML, or to a Reply."""

from dataclasses import dataclass, field
from html import escape

from sitewalk.crawling.crawl import Crawl
from sitewalk.options import CrawlOptions
from sitewalk.web.archives.writer import WarcWriter
from sitewalk.web.fetch import Response
from sitewalk.web.responses import read_response

HTML = {"content-type": "text/html; charset=utf-8"}


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=lambda: dict(HTML))


def redirect(location, status=301):
    return Reply(status=status, headers={"location": location})


def html(title, *links, text="", head=""):
    anchors = " ".join(f'<a href="{escape(link)}">more</a>' for link in links)
    return f"<html><head><title>{title}</title>{head}</head><body>{text} {anchors}</body></html>"


def word(number):
    """A distinct made-up word for each number, for pages with text of their own."""
    return "w" + "".join("bcdfghjklm"[int(digit)] + "a" for digit in str(number))


def as_response(url, reply):
    if reply is None:
        reply = Reply("Nothing here", status=404)
    elif not isinstance(reply, Reply):
        reply = Reply(reply)
    body = reply.body.encode() if isinstance(reply.body, str) else reply.body
    return Response(url, reply.status, reply.headers, body)


def write_warc(path, web):
    writer = WarcWriter(path)
    for url, reply in web.items():
        writer.write(as_response(url, reply))
    writer.close()
    return path


def crawl_in_memory(web, seed, *, corrections=None, asked=None, rng=None, **options):
    """Crawl a dict, or a function from URL to reply. With `rng`, answers come in random order."""
    answer = web if callable(web) else web.get
    crawl = Crawl(seed, CrawlOptions(**options), corrections)
    while not crawl.stopped:
        if rng:
            crawl.wanted.rotate(rng.randrange(len(crawl.wanted)))
        url = crawl.wanted.popleft()
        if asked is not None:
            asked.append(url)
        crawl.receive(read_response(as_response(url, answer(url)))[0])
    return crawl.finding()


def members(finding):
    return {decision.url for decision in finding.decisions if decision.in_site}
