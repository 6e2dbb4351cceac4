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
KindOption = Annotated[
    list[str] | None,
    Option(
        "--kind",
        metavar="KIND",
        help="Only pages of this kind: content, listing, copy or utility. Repeatable.",
    ),
]
EmbeddingsFlag = Annotated[
    bool,
    Option(
        "--embeddings",
        help="Add a pretrained English sentence model (the embeddings extra; a 23 MB download).",
    ),
]
EmbeddingModelOption = Annotated[
    str | None,
    Option(metavar="FOLDER|NAME", help="Use this ONNX sentence model: local, or on Hugging Face."),
]
JsonFlag = Annotated[bool, Option("--json", help="Print the result as one JSON value.")]
DebugFlag = Annotated[
    bool, Option("--debug", help="Show logs and tracebacks.", callback=_start_debugging)
]
