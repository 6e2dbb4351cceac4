"""The export formats. Each is a function from a site to a stream of text."""

from collections.abc import Callable, Iterator

from sitewalk.outputs.exports import browsertrix, graphs, heritrix, sitemap, tables, wget
from sitewalk.outputs.view import SiteView

FORMATS: dict[str, Callable[[SiteView], Iterator[str]]] = {
    "urls": tables.urls,
    "jsonl": tables.jsonl,
    "csv": tables.spreadsheet,
    "sitemap": sitemap.single_file,
    "gexf": graphs.gexf,
    "graphml": graphs.graphml,
    "browsertrix": browsertrix.configuration,
    "heritrix": heritrix.seeds_file,
    "wget": wget.command,
}
