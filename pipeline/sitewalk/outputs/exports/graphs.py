"""The site's pages, the fetched pages around it, and the links from the site to both."""

from collections.abc import Iterator
from html import escape

from sitewalk.content.plain import plain_line
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import Decision
from sitewalk.web.urls import place

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_TYPES = {
    "url": "string",
    "title": "string",
    "in_site": "boolean",
    "reason": "string",
    "rank": "long",
    "score": "double",
}


def gexf(view: SiteView) -> Iterator[str]:
    yield _DECLARATION + '<gexf xmlns="http://gexf.net/1.3" version="1.3">\n'
    yield '<graph defaultedgetype="directed">\n<attributes class="node">\n'
    for name, kind in _TYPES.items():
        yield f'<attribute id="{name}" title="{name}" type="{kind}"/>\n'
    yield "</attributes>\n<nodes>\n"
    for number, page in enumerate(view.fetched):
        values = "".join(f'<attvalue for="{k}" value="{v}"/>' for k, v in _values(view, page))
        label = escape(place(page.url))
        yield f'<node id="{number}" label="{label}"><attvalues>{values}</attvalues></node>\n'
    yield "</nodes>\n<edges>\n"
    for number, (source, target) in enumerate(_edges(view)):
        yield f'<edge id="{number}" source="{source}" target="{target}"/>\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def graphml(view: SiteView) -> Iterator[str]:
    yield _DECLARATION + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for name, kind in ({"label": "string"} | _TYPES).items():
        yield f'<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for number, page in enumerate(view.fetched):
        values = [("label", escape(place(page.url))), *_values(view, page)]
        data = "".join(f'<data key="{name}">{value}</data>' for name, value in values)
        yield f'<node id="{number}">{data}</node>\n'
    for source, target in _edges(view):
        yield f'<edge source="{source}" target="{target}"/>\n'
    yield "</graph>\n</graphml>\n"


def _values(view: SiteView, page: Decision) -> list[tuple[str, str]]:
    values = (
        page.url,
        page.title,
        "true" if page.in_site else "false",
        page.reason,
        view.ranks.get(page.url),
        round(view.scores.get(page.url, 0.0), 6),
    )
    named = zip(_TYPES, values, strict=True)
    return [(name, escape(plain_line(str(value)))) for name, value in named if value is not None]


def _edges(view: SiteView) -> Iterator[tuple[int, int]]:
    number = {page.url: index for index, page in enumerate(view.fetched)}
    for page in view.members:
        for target in sorted(number[url] for url in view.links.get(page.url, ())):
            yield number[page.url], target
    for source, url in view.outside_links:
        if url in number:
            yield number[source], number[url]
