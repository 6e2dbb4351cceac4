"""A line for each page of the site, by URL."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from hashlib import sha256

from sitewalk.content.plain import as_cell, plain_line
from sitewalk.outputs.view import SiteView
from sitewalk.progress import Progress
from sitewalk.store.model import Decision

_COLUMNS = ("url", "title", "rank", "score", "reason", "confidence")


def urls(view: SiteView) -> Iterator[str]:
    return (f"{page.url}\n" for page in view.members)


def spreadsheet(view: SiteView) -> Iterator[str]:
    yield _csv_line(_COLUMNS)
    for page in view.members:
        yield _csv_line(_row(view, page).values())


def jsonl(view: SiteView) -> Iterator[str]:
    from sitewalk.stages.texts import BATCH, texts_of

    progress = Progress("Pages exported", len(view.members))
    texts = texts_of(view.store, [page.url for page in view.members])
    for done, (page, text) in enumerate(zip(view.members, texts, strict=True), 1):
        text = text or plain_line(page.title)
        row = _row(view, page) | {"hash": sha256(text.encode()).hexdigest(), "text": text}
        yield json.dumps(row, ensure_ascii=False) + "\n"
        if done % BATCH == 0:  # Within a batch, the time left would be far off.
            progress.update(done)


def _row(view: SiteView, page: Decision) -> dict[str, object]:
    score = view.scores.get(page.url)
    values = (
        page.url,
        plain_line(page.title),
        view.ranks.get(page.url),
        score and round(score, 6),
        plain_line(page.reason),
        round(page.confidence, 3),
    )
    return dict(zip(_COLUMNS, values, strict=True))


def _csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(as_cell(v) if isinstance(v, str) else v for v in values)
    return line.getvalue()
