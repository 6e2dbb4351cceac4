"""The export formats. Each is a function from a site to a stream of text."""

from collections.abc import Callable, Iterator

from sitewalk.outputs.exports import (
    browsertrix,
    graphs,
    heritrix,
    llms,
    sitemap,
    tables,
    texts,
    wget,
)
from sitewalk.outputs.selection import Selection

FORMATS: dict[str, Callable[[Selection], Iterator[str]]] = {
    "urls": tables.urls,
    "jsonl": texts.jsonl,
    "chunks": texts.chunks,
    "llms-txt": llms.llms_txt,
    "csv": tables.spreadsheet,
    "sitemap": sitemap.single_file,
    "gexf": lambda view: graphs.gexf(graphs.of_pages(view)),
    "graphml": lambda view: graphs.graphml(graphs.of_pages(view)),
    "browsertrix": browsertrix.configuration,
    "heritrix": heritrix.seeds_file,
    "wget": wget.command,
}
