"""The spider's `-a name=value` arguments, which are the flags of `sitewalk crawl`."""

import os
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from sitewalk.errors import InputError
from sitewalk.options import CrawlKeywords, CrawlOptions
from sitewalk.web.urls import spellings

_OTHER_NAMES = {"archive": "archives", "from": "archives", "header": "headers"}
_YES_AND_NO = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class Arguments(NamedTuple):
    seed: str
    db: str | None
    options: CrawlOptions


def read_arguments(given: Mapping[str, str]) -> Arguments:
    texts = {name.replace("-", "_"): value for name, value in given.items()}
    seed, db = texts.pop("seed", None), texts.pop("db", None)
    if not seed:
        raise InputError("The walker needs a seed.\nRun: scrapy crawl walker -a seed=URL")
    spellings(seed)
    values = {_OTHER_NAMES.get(name, name): text for name, text in texts.items()}
    keywords = {name: _convert(name, text) for name, text in values.items()}
    return Arguments(seed, db, CrawlOptions.of(keywords))  # type: ignore[arg-type]


def _convert(name: str, text: str) -> object:
    kind = CrawlKeywords.__annotations__.get(name)
    if kind is None:
        known = ", ".join(["seed", "db", *CrawlKeywords.__annotations__])
        raise InputError(f"The walker has no argument {name}.\nIt takes {known}.")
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
