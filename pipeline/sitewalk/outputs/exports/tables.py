"""A line for each page of the site, by URL."""

from collections.abc import Iterator
from typing import Any

from sitewalk.content.plain import plain_line
from sitewalk.outputs.csv_lines import csv_line
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import Decision

Row = dict[str, Any]

_COLUMNS = ("url", "title", "rank", "score", "reason", "confidence", "kind", "copy_of")


def urls(view: SiteView) -> Iterator[str]:
    return (f"{page.url}\n" for page in view.members)


def spreadsheet(view: SiteView) -> Iterator[str]:
    yield csv_line(_COLUMNS)
    for page in view.members:
        yield csv_line(row_of(view, page).values())


def row_of(view: SiteView, page: Decision) -> Row:
    score = view.scores.get(page.url)
    values = (
        page.url,
        plain_line(page.title),
        view.ranks.get(page.url),
        score and round(score, 6),
        plain_line(page.reason),
        round(page.confidence, 3),
        page.kind,
        page.copy_of,
    )
    return dict(zip(_COLUMNS, values, strict=True))
