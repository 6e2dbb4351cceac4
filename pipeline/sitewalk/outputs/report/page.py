"""Fills the report's templates."""

import base64
import hashlib
import shlex
from collections.abc import Iterator, Sequence
from importlib.resources import files
from urllib.parse import unquote

from jinja2 import Environment, PackageLoader, StrictUndefined

from sitewalk import __version__
from sitewalk.content.plain import counted, plain_line
from sitewalk.outputs.report.doubts import doubts_of
from sitewalk.outputs.report.health import health_of
from sitewalk.outputs.report.neighbours import neighbours_of
from sitewalk.outputs.report.sections import Section, sections_of
from sitewalk.outputs.report.site_map import lay_out
from sitewalk.outputs.view import SiteView, deciding

_LONGEST_TITLE = 160


def render_report(view: SiteView, db_flags: Sequence[str]) -> Iterator[str]:
    """`db_flags` go into each command that the report suggests."""
    sections, neighbours = sections_of(view), neighbours_of(view)
    script = _asset("report.js")
    return (
        _environment()
        .get_template("report.html")
        .generate(
            view=view,
            rules=sorted(deciding(view.scope.rules()), key=lambda rule: not rule.include),
            topic=view.store.topic(view.home),
            key_pages=[view.decisions[url] for url in list(view.ranks)[:10]],
            map=lay_out(view, sections, neighbours),
            neighbours=neighbours,
            doubts=doubts_of(view, neighbours, ["--site", view.home, *db_flags]),
            health=health_of(view),
            table=_table(view, sections),
            csv_command=shlex.join(["sitewalk", "export", view.home, "--format", "csv", *db_flags]),
            style=_asset("report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            version=__version__,
        )
    )


def _table(view: SiteView, sections: Sequence[Section]) -> dict[str, object]:
    """Every fetched page, best first. The browser draws only the rows that are looked at."""
    section_of = {url: number for number, s in enumerate(sections) for url in s.pages}
    reasons: dict[str, int] = {}
    last = len(view.ranks) + 1
    rows = [
        (
            page.url,
            _title(page.title),
            view.ranks.get(page.url, 0),
            section_of.get(page.url, -1),
            reasons.setdefault(page.reason, len(reasons)),
        )
        for page in sorted(view.fetched, key=lambda d: (not d.in_site, view.ranks.get(d.url, last)))
    ]
    return {"rows": rows, "reasons": [_sentence(reason) for reason in reasons]}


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
        "address": _address,
        "counted": counted,
        "number": "{:,}".format,
        "percent": _percent,
        "sentence": _sentence,
        "headline": _title,
    }
    return environment


def _asset(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


def _address(url: str) -> str:
    """A URL or prefix as people read it."""
    return plain_line(unquote(url.removeprefix("https://").removeprefix("http://")))


def _percent(share: float) -> str:
    return f"{min(share, 0.99) if share < 1 else share:.0%}"


def _sentence(reason: str, subject: str = "") -> str:
    """A reason without its verdict and subject, which the page shows in other ways."""
    for verdict in ("In: ", "Out: ", "No page: "):
        reason = reason.removeprefix(verdict)
    if subject and reason.startswith(f"{subject} "):
        reason = "It" + reason.removeprefix(subject)
    text = plain_line(reason)
    return text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else text


def _title(title: str) -> str:
    text = plain_line(title)
    return text if len(text) <= _LONGEST_TITLE else text[: _LONGEST_TITLE - 1] + "…"
