"""The rows of the map: the whole site, and as much of its outline as can be read at a glance."""

from dataclasses import dataclass, field

from sitewalk.outputs.view import SiteView

_MOST_SECTIONS = 15
_PER_LEVEL = 4  # A section must be this much larger than one a level up, to be shown before it.


@dataclass
class Section:
    name: str
    depth: int = 0
    pages: list[str] = field(default_factory=list)
    """Those for which it is the deepest row."""
    last: int = 0
    """The number of the last row below it, or its own."""
    total: int = 0
    """Its pages and those of the rows below it."""


def sections_of(view: SiteView) -> list[Section]:
    outline = view.outline.sections
    depths = [len(view.outline.path(section)) for section in outline]
    by_worth = sorted(
        range(len(outline)), key=lambda n: -outline[n].pages / _PER_LEVEL ** depths[n]
    )
    shown = set(by_worth[:_MOST_SECTIONS])
    rows = [Section("The whole site")]
    row_of: dict[int | None, Section] = {None: rows[0]}
    for number, section in enumerate(outline):
        if number in shown:
            rows.append(Section(section.title, depths[number]))
        row_of[number] = rows[-1] if number in shown else row_of[section.parent]
    holders = {url: row_of[n] for n, section in enumerate(outline) for url in section.holds}
    for number, section in enumerate(outline):
        if section.url and section.url != view.home and number in shown:
            holders[section.url] = row_of[number]  # A section's own front page counts as in it.
    for page in view.members:
        holders.get(page.copy_of or page.url, rows[0]).pages.append(page.url)
    for number, row in enumerate(rows):
        row.last = number
        while row.last + 1 < len(rows) and rows[row.last + 1].depth > row.depth:
            row.last += 1
        row.total = sum(len(each.pages) for each in rows[number : row.last + 1])
    return rows
