"""Links such as `#/visit`, which are pages only where a browser has run the app behind them."""

from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from sitewalk.web.limits import MAX_LINKS
from sitewalk.web.links import MAX_ANCHOR_CHARS, Resolver

RENDERED = '<!doctype html><html data-rendered=""'
"""How the markup that a browser has built begins."""


def is_rendered(body: bytes) -> bool:
    return body.startswith(RENDERED.encode())


def read_routes(tree: LexborHTMLParser, resolve: Resolver) -> dict[int, tuple[str, str]]:
    """The URL and the label of each such link within the page's own app, by its `mem_id`."""
    nodes = tree.css('a[href*="#/"], a[href*="#!/"], a[href^="#!"]:not([href="#!"])')[:MAX_LINKS]
    ids = {node.id for node in tree.css("[id]")} if nodes else set()
    own = resolve.url.split("/", 3)[2]
    links = {}
    for node in nodes:
        plain, route = node.attrs.sget("href").split("#")[:2]
        path, _, query = route.partition("?")
        url = resolve.route(f"{plain}#{route}")
        # An app has no fragment left for a place in the page, so it puts that in a query.
        if query and unquote(query.partition("=")[2]) in ids:
            without = resolve.route(f"{plain}#{path}")
            url = without if without == resolve.url else url
        if url and url.split("/", 3)[2] == own:
            links[node.mem_id] = url, " ".join(node.text().split())[:MAX_ANCHOR_CHARS]
    return links
