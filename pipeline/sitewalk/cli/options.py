"""The arguments and flags that several commands share."""

import logging
from typing import Annotated

from typer import Argument, Option

from sitewalk.cli.messages import log_everything


def is_debugging() -> bool:
    return logging.getLogger("sitewalk").level == logging.DEBUG


def _start_debugging(is_asked: bool) -> bool:
    if is_asked:
        log_everything()
    return is_asked


SiteArgument = Annotated[
    str | None,
    Argument(
        metavar="[SITE]",
        help="A seed, or any URL in a stored site. Not needed if the store holds one site.",
        show_default=False,
    ),
]
SiteOption = Annotated[
    str | None,
    Option("--site", metavar="SITE", help="A seed, or any URL in the stored site meant."),
]
DbOption = Annotated[
    str | None,
    Option(
        "--db",
        metavar="DB",
        help="The store: a folder or a neo4j:// URI. Default: $SITEWALK_DB, else sitewalk-data.",
    ),
]
JsonFlag = Annotated[bool, Option("--json", help="Print the result as one JSON value.")]
DebugFlag = Annotated[
    bool, Option("--debug", help="Show logs and tracebacks.", callback=_start_debugging)
]

FromOption = Annotated[
    list[str] | None,
    Option(
        "--from",
        metavar="PATH",
        help="Read a WARC, a WACZ or a mirror folder, and open no connection. Repeatable.",
    ),
]
MaxPagesOption = Annotated[int, Option(metavar="N", help="Fetch at most this many pages a site.")]
MaxTimeOption = Annotated[
    float | None, Option(metavar="SECONDS", help="Stop a site's crawl after this long.")
]
RefreshFlag = Annotated[
    bool, Option("--refresh", help="Ask again for stored pages, with conditional requests.")
]
DelayOption = Annotated[
    float | None,
    Option(
        metavar="SECONDS",
        help="The least time between requests to a host (default 0.2). 0 turns throttling off.",
    ),
]
ConcurrencyOption = Annotated[int, Option(metavar="N", help="The most requests open to one host.")]
TimeoutOption = Annotated[float, Option(metavar="SECONDS", help="The time allowed for a response.")]
AnyAddressFlag = Annotated[
    bool, Option("--any-address", help="Follow links between public and private addresses.")
]
RenderFlag = Annotated[
    bool, Option("--render", help="Run each page's JavaScript in Chromium (the browser extra).")
]
WarcOption = Annotated[
    str | None, Option(metavar="FILE", help="Also save the responses in this WARC file.")
]
ProxyOption = Annotated[
    str | None, Option(metavar="URL", help="An HTTP proxy. Default: $https_proxy and $http_proxy.")
]
HeaderOption = Annotated[
    list[str] | None,
    Option("--header", metavar="'NAME: VALUE'", help="Sent to the seed's host only. Repeatable."),
]
CookiesOption = Annotated[
    str | None, Option(metavar="FILE", help="A cookies.txt file, sent to the seed's host only.")
]
