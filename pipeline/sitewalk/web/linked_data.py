"""The things that a page describes in JSON-LD."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from selectolax.lexbor import LexborNode

Thing = dict[str, Any]

_TYPES = re.compile(r'"@type"\s*:\s*(\[[^\]]{0,300}\]|"[^"]{0,100}")')
_QUOTED = re.compile(r'"([^"]+)"')
_OWN = ("@graph", "mainEntity", "breadcrumb")


def things_in(scripts: Iterable[LexborNode], *, nested: bool = False) -> Iterator[Thing]:
    """The page's own things, or with `nested` also those that they mention, in order."""
    for script in scripts:
        if script.attrs.sget("type").strip().lower() == "application/ld+json":
            waiting = [_parsed(script.text())]
            while waiting:
                value = waiting.pop()
                if isinstance(value, list):
                    waiting += value[::-1]
                elif isinstance(value, dict):
                    yield value
                    waiting += [v for key, v in value.items() if nested or key in _OWN][::-1]


def types_of(thing: Thing) -> list[str]:
    return [name for name in listed(thing.get("@type")) if isinstance(name, str)]


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _parsed(text: str) -> object:
    """Much JSON-LD on the web is not valid JSON. Its types still show: the first is its own."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        things = [{"@type": _QUOTED.findall(types)} for types in _TYPES.findall(text)]
        return things[0] | {"mentions": things[1:]} if things else None
