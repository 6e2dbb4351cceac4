"""Fills the report's templates."""

import base64
import hashlib
import shlex
from collections.abc import Iterator, Sequence
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from sitewalk import __version__
from sitewalk.content.plain import counted
from sitewalk.outputs.audit.reach import Reach
from sitewalk.outputs.report import words
from sitewalk.outputs.report.doubts import doubts_of
from sitewalk.outputs.report.health import health_of
from sitewalk.outputs.report.neighbours import neighbours_of
from sitewalk.outputs.report.rules import deciding
from sitewalk.outputs.report.sections import sections_of
from sitewalk.outputs.report.site_map import lay_out
from sitewalk.outputs.report.table import PageTable
from sitewalk.outputs.view import SiteView
from sitewalk.stages.history import last_changes
from sitewalk.store.history import history_of


def render_report(view: SiteView, db_flags: Sequence[str]) -> Iterator[str]:
    """`db_flags` go into each command that the report suggests."""
    reach, sections = Reach(view), sections_of(view)
    section_by_url = {url: number for number, each in enumerate(sections) for url in each.pages}
    section_of = [section_by_url[page.url] for page in view.members]
    neighbours = neighbours_of(view, reach.leaving, section_of)
    script = _asset("report.js")
    return (
        _environment()
        .get_template("report.html")
        .generate(
            view=view,
            rules=sorted(
                deciding(view.scope.rules()), key=lambda r: (not r.is_correction, not r.include)
            ),
            topic=view.store.topic(view.home),
            map=lay_out(sections, neighbours, reach.links, section_of),
            neighbours=neighbours,
            changes=last_changes(view.site) if history_of(view.site).packed() else None,
            doubts=doubts_of(view, neighbours, ["--site", view.home, *db_flags]),
            health=health_of(view, reach),
            table=PageTable(view, section_by_url),
            command=lambda *parts: shlex.join(["sitewalk", *parts, *db_flags]),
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
    }
    return environment


def _asset(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")
