"""Graphs for Gephi: a site's pages and those around it, or the store's sites."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from sitewalk.content.plain import plain_line
from sitewalk.outputs.corpus import Corpus
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import place

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_OF_PAGES = {"url": "string", "title": "string", "in_site": "boolean", "reason": "string"}
_OF_PAGES |= {"rank": "long", "score": "double"}
_OF_SITES = {"url": "string", "title": "string", "pages": "long", "content": "long"}
_OF_SITES |= {"topic": "string", "confidence": "double", "stopped": "string"}
_OF_SITE_LINKS = {"links": "long", "body_links": "long"}


class Graph(NamedTuple):
    """Each node is its attributes' values, its URL first. An edge's first is its weight."""

    node_types: Mapping[str, str]
    nodes: Iterable[Sequence[object]]
    edge_types: Mapping[str, str]
    edges: Iterable[Sequence[int]]


def of_pages(view: SiteView) -> Graph:
    nodes = (
        (
            p.url,
            p.title,
            p.in_site,
            p.reason,
            view.ranks.get(p.url),
            round(view.scores.get(p.url, 0.0), 6),
        )
        for p in view.fetched
    )
    return Graph(_OF_PAGES, nodes, {}, _edges(view))


def of_sites(corpus: Corpus) -> Graph:
    nodes = ([row[name.replace("url", "site")] for name in _OF_SITES] for row in corpus.rows)
    number = corpus.numbers
    edges = (
        (number[each.source], number[each.target], each.links, each.body_links)
        for each in corpus.links
    )
    return Graph(_OF_SITES, nodes, _OF_SITE_LINKS, edges)


def gexf(graph: Graph) -> Iterator[str]:
    def attributes(types: Mapping[str, str], values: Sequence[object]) -> str:
        written = "".join(f'<attvalue for="{k}" value="{v}"/>' for k, v in _named(types, values))
        return f"<attvalues>{written}</attvalues>"

    yield _DECLARATION + '<gexf xmlns="http://gexf.net/1.3" version="1.3">\n'
    yield '<graph defaultedgetype="directed">\n'
    for part, types in (("node", graph.node_types), ("edge", graph.edge_types)):
        if types:
            yield f'<attributes class="{part}">\n'
            yield from (f'<attribute id="{n}" title="{n}" type="{t}"/>\n' for n, t in types.items())
            yield "</attributes>\n"
    yield "<nodes>\n"
    for number, node in enumerate(graph.nodes):
        written = attributes(graph.node_types, node)
        yield f'<node id="{number}" label="{_label(node)}">{written}</node>\n'
    yield "</nodes>\n<edges>\n"
    for number, (source, target, *values) in enumerate(graph.edges):
        end = (
            f' weight="{values[0]}">{attributes(graph.edge_types, values)}</edge>'
            if values
            else "/>"
        )
        yield f'<edge id="{number}" source="{source}" target="{target}"{end}\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def graphml(graph: Graph) -> Iterator[str]:
    def data(types: Mapping[str, str], values: Sequence[object]) -> str:
        return "".join(f'<data key="{k}">{v}</data>' for k, v in _named(types, values))

    edge_types = {"weight": "double", **graph.edge_types} if graph.edge_types else {}
    yield _DECLARATION + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for part, types in (("node", {"label": "string", **graph.node_types}), ("edge", edge_types)):
        for name, kind in types.items():
            yield f'<key id="{name}" for="{part}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for number, node in enumerate(graph.nodes):
        label = f'<data key="label">{_label(node)}</data>'
        yield f'<node id="{number}">{label}{data(graph.node_types, node)}</node>\n'
    for source, target, *values in graph.edges:
        end = f">{data(edge_types, [values[0], *values])}</edge>" if values else "/>"
        yield f'<edge source="{source}" target="{target}"{end}\n'
    yield "</graph>\n</graphml>\n"


WRITERS = {"gexf": gexf, "graphml": graphml}


def _label(node: Sequence[object]) -> str:
    return escape(place(str(node[0])))


def _named(types: Mapping[str, str], values: Sequence[object]) -> Iterator[tuple[str, str]]:
    for name, value in zip(types, values, strict=True):
        if value is not None:
            yield (
                name,
                str(value).lower() if isinstance(value, bool) else escape(plain_line(str(value))),
            )


def _edges(view: SiteView) -> Iterator[tuple[int, int]]:
    number = {page.url: index for index, page in enumerate(view.fetched)}
    for page in view.members:
        for target in sorted(number[url] for url in view.links.get(page.url, ())):
            yield number[page.url], target
    for source, url in view.outside_links:
        if url in number:
            yield number[source], number[url]
