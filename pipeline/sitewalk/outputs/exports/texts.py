"""The site's words as JSON lines: a row for each page, or for each passage."""

from collections.abc import Iterator, Sequence

from msgspec import json

from sitewalk.content.plain import counted, plain_line
from sitewalk.outputs.exports.since import differences
from sitewalk.outputs.exports.tables import Row, row_of
from sitewalk.outputs.selection import Selection
from sitewalk.progress import Progress
from sitewalk.stages.texts import PageText, chunks_of, hash_of, texts_of
from sitewalk.store.model import Decision

_FACTS = ("description", "language", "published", "modified")
_BETWEEN_REPORTS = 128


def jsonl(view: Selection) -> Iterator[str]:
    return map(_line, page_rows(view))


def chunks(view: Selection) -> Iterator[str]:
    return map(_line, chunk_rows(view))


def page_rows(view: Selection) -> Iterator[Row]:
    rows = (
        row_of(view, text.page)
        | {"kind_confidence": text.page.kind_confidence}
        | about
        | _text(text.document.markdown())
        for text, about in _texts(view, view.members)
    )
    return differences(view, rows, "url")


def chunk_rows(view: Selection) -> Iterator[Row]:
    return differences(view, _all_chunk_rows(view), "id")


def _all_chunk_rows(view: Selection) -> Iterator[Row]:
    size, too_long = view.options.chunk_size, 0
    for text, about in _texts(view, view.readable):
        title, score = plain_line(text.page.title), view.scores.get(text.page.url)
        about["score"] = score and round(score, 6)
        for chunk in chunks_of(text, size):
            row = {"id": chunk.id, "url": chunk.url, "link": chunk.link, "title": title}
            place = {"headings": list(chunk.headings), "position": chunk.position}
            yield row | place | about | _text(chunk.text)
            too_long += len(chunk.text) > size
    if too_long:
        view.warn(
            f"{counted(too_long, 'chunk')} went over {size:,} characters, since a code block or a "
            "table row is never cut."
        )


def _texts(view: Selection, pages: Sequence[Decision]) -> Iterator[tuple[PageText, Row]]:
    """Each with what its page says about itself."""
    selectors = view.options.selectors
    progress = Progress("Pages exported", len(pages))
    matched: set[str] = set()
    for done, text in enumerate(texts_of(view.store, view.site, pages, selectors), 1):
        about = {name: getattr(text.facts, name) for name in _FACTS}
        about["section"] = view.outline.titles.get(text.page.url)
        if not view.options.links:
            text = text._replace(document=text.document.without_links())
        yield text, about
        matched |= text.facts.matched
        if done % _BETWEEN_REPORTS == 0:  # Texts come in batches, which would spoil the time left.
            progress.update(done)
    for flag, selector in selectors.flagged():
        if selector not in matched:
            view.warn(f"{flag} {selector!r} matched nothing on any page.")


def _text(text: str) -> Row:
    return {"hash": hash_of(text), "text": text}


def _line(row: Row) -> str:
    return json.format(json.encode(row), indent=0).decode() + "\n"
