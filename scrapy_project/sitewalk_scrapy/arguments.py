"""The spider's `-a name=value` arguments, which are the flags of `sitewalk crawl`."""

import os
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from sitewalk.errors import InputError
from sitewalk.options import FLAGS, CrawlKeywords, CrawlOptions, chosen_kinds
from sitewalk.web.urls import spellings

_KEYWORDS = {
    (flag.name or name).removeprefix("--").replace("-", "_"): name for name, flag in FLAGS.items()
} | {"archive": "archives"}
"""The option that each argument sets."""
_YES_AND_NO = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class Arguments(NamedTuple):
    seed: str
    db: str | None
    options: CrawlOptions
    kinds: tuple[str, ...]
    """Those of the items. Empty for all."""


def read_arguments(given: Mapping[str, str]) -> Arguments:
    texts = {name.replace("-", "_"): value for name, value in given.items()}
    seed, db = texts.pop("seed", None), texts.pop("db", None)
    if not seed:
        raise InputError("The walker needs a seed.\nRun: scrapy crawl walker -a seed=URL")
    spellings(seed)
    kinds = tuple(texts.pop("kind", "").replace(",", " ").split())
    chosen_kinds(kinds)  # A wrong one is refused before the crawl, not after it.
    if unknown := texts.keys() - _KEYWORDS.keys():
        known = ", ".join(["seed", "db", "kind", *_KEYWORDS])
        raise InputError(f"The walker has no argument {min(unknown)}.\nIt takes {known}.")
    keywords = {_KEYWORDS[name]: _convert(_KEYWORDS[name], text) for name, text in texts.items()}
    return Arguments(seed, db, CrawlOptions.of(keywords), kinds)  # type: ignore[arg-type]


def _convert(name: str, text: str) -> object:
    kind = CrawlKeywords.__annotations__[name]
    if name == "archives":  # Scrapy keeps only the last of a repeated -a.
        return [text] if os.path.exists(text) else text.split(os.pathsep)  # noqa: PTH110
    if name in ("headers", "include", "exclude"):
        return text.splitlines()
    if kind not in (bool, int, float, int | None, float | None):
        return text
    try:
        return msgspec.convert(_YES_AND_NO.get(text.lower(), text), kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"Cannot use {text!r} for {name}: {error}.") from error
