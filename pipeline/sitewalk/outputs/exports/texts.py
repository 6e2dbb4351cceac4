"""The site's words as JSON lines: a row for each page, or for each passage."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from sitewalk.content.plain import counted, plain_line
from sitewalk.content.text.main import Extracted
from sitewalk.outputs.exports.directories import directory_names
from sitewalk.outputs.exports.since import differences
from sitewalk.outputs.exports.tables import Row, row_of
from sitewalk.outputs.selection import Selection
from sitewalk.progress import Progress
from sitewalk.stages.texts import BATCH, hash_of, template_of, texts_of
from sitewalk.store.model import Decision

_ID_CHARS = 32


def jsonl(view: Selection) -> Iterator[str]:
    return map(_line, page_rows(view))


def chunks(view: Selection) -> Iterator[str]:
    return map(_line, differences(view, _chunk_rows(view), "id"))


def page_rows(view: Selection) -> Iterator[Row]:
    rows = (
        row_of(view, page) | found.metadata._asdict() | _text(found.text)
        for page, found in _extracted(view, view.members)
    )
    return differences(view, rows, "url")


def _chunk_rows(view: Selection) -> Iterator[Row]:
    from sitewalk.content.text.passages import passages

    size, too_long = view.options.chunk_size, 0
    for page, found in _extracted(view, view.readable):
        about = found.metadata._asdict()
        seen: Counter[tuple[str, ...]] = Counter()
        for headings, text in passages(found.text, size):
            # Counted under its headings alone, so an edit elsewhere leaves the id as it is.
            seen[headings] += 1
            place = json.dumps([page.url, headings, seen[headings]])
            row = {"id": hash_of(place)[:_ID_CHARS], "url": page.url}
            row["title"] = plain_line(page.title)
            yield row | {"headings": headings} | about | _text(text)
            too_long += len(text) > size
    if too_long:
        view.warn(
            f"{counted(too_long, 'chunk')} went over {size:,} characters, since a code block or a "
            "table row is never cut."
        )


def _extracted(view: Selection, pages: Sequence[Decision]) -> Iterator[tuple[Decision, Extracted]]:
    selectors = view.options.selectors
    template = template_of(view.store, list(view.decisions.values()), view.site.template)
    directories = directory_names(view)
    progress = Progress("Pages exported", len(pages))
    matched: set[str] = set()
    texts = texts_of(view.store, pages, template, selectors)
    for done, (page, found) in enumerate(zip(pages, texts, strict=True), 1):
        section = found.metadata.section or directories.get(page.url)
        yield page, found._replace(metadata=found.metadata._replace(section=section))
        matched |= found.matched
        if done % BATCH == 0:  # Within a batch, the time left would be far off.
            progress.update(done)
    for flag, selector in selectors.flagged():
        if selector not in matched:
            view.warn(f"{flag} {selector!r} matched nothing on any page.")


def _text(text: str) -> Row:
    return {"hash": hash_of(text), "text": text}


def _line(row: Row) -> str:
    return json.dumps(row, ensure_ascii=False) + "\n"
