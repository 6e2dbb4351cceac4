"""Fills a report's templates. The page holds its own style and script, and loads nothing."""

import base64
import hashlib
import shlex
from collections.abc import Iterator
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from sitewalk import __version__
from sitewalk.content.plain import counted, without_controls
from sitewalk.options import db_flags
from sitewalk.outputs.report import words
from sitewalk.store.protocol import Store


def render(name: str, store: Store, **values: object) -> Iterator[str]:
    """NAME.html, with NAME.js."""
    script = _asset("shared.js") + _asset(f"{name}.js")
    return (
        _environment()
        .get_template(f"{name}.html")
        .generate(
            **values,
            command=lambda *parts: shlex.join(["sitewalk", *parts, *db_flags(store.name)]),
            style=_asset("report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            version=__version__,
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters |= {
        "address": words.address,
        "counted": counted,
        "number": "{:,}".format,
        "percent": words.percent,
        "sentence": words.sentence,
        "headline": words.headline,
        "moment": words.moment,
        "plain": without_controls,
    }
    return environment


def _asset(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")
