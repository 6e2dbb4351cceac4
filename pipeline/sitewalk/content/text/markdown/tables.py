"""Tables of data as full grids, so that each cell stands under its heading."""

from sitewalk.content.text.element import HEADINGS, Element

_MOST_COLUMNS = 100
_LONGEST_CELL = 1_500
_MOST_GROWTH = 10
_LONGEST_REPEAT = 200


def grid(table: Element) -> list[list[Element]] | None:
    """The rows, of which the first is the headings. None for a table that lays out a page."""
    rows = [
        cells
        for part in table.elements
        for row in ([part] if part.tag == "tr" else part.elements)
        if (cells := [cell for cell in row.elements if cell.tag in ("td", "th")])
    ]
    cells = [cell for row in rows for cell in row]
    if len(rows) < 2 or table.get("role") == "presentation" or _lays_out(cells):
        return None
    filled = _filled(rows, _MOST_GROWTH * len(cells) + _MOST_COLUMNS)
    width = max(map(len, filled), default=0)
    if width < 2:
        return None
    filled = [row + [Element("td")] * (width - len(row)) for row in filled]
    headings = next((n for n, row in enumerate(rows) if any(map(_is_datum, row))), 1)
    if not headings and rows[0][0].tag != "th":
        headings = 1  # Many tables mark no headings. Those that mark them at the side have none.
    head = _joined(filled[:headings]) if headings else [Element("th")] * width
    return [head, *(row for row in filled[headings:] if any(c.letters or c.elements for c in row))]


def _is_datum(cell: Element) -> bool:
    return cell.tag == "td" and cell.letters > 0


def _lays_out(cells: list[Element]) -> bool:
    if any(cell.has("table", "pre") for cell in cells):
        return True
    has_headings = any(cell.tag == "th" for cell in cells)
    return not has_headings and any(
        cell.letters > _LONGEST_CELL or cell.has(*HEADINGS, "ul", "ol", "blockquote")
        for cell in cells
    )


def _filled(rows: list[list[Element]], room: int) -> list[list[Element]]:
    """A cell stands in each place that it spans. Empty if that would take more than `room`."""
    places: list[dict[int, Element]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in places[number]:
                column += 1
            across = min(_span(cell, "colspan") or 1, _MOST_COLUMNS)
            below = places[number : number + (_span(cell, "rowspan") or len(rows))]
            if (room := room - across * len(below)) < 0:
                return []
            # A row of one cell is a note or a subheading, and is said once.
            is_repeated = cell.letters <= _LONGEST_REPEAT and (
                len(row) > 1 or number == 0 or column > 0
            )
            for place in below:
                place.update(
                    dict.fromkeys(
                        range(column, column + across), cell if is_repeated else Element("td")
                    )
                )
            places[number][column] = cell
            column += across
    if len(rows) * max(map(len, places)) > room + sum(map(len, places)):
        return []
    return [[row.get(n) or Element("td") for n in range(max(row) + 1)] for row in places]


def _span(cell: Element, attribute: str) -> int:
    value = cell.get(attribute).strip()
    return int(value) if value.isdecimal() and len(value) < 6 else 1


def _joined(rows: list[list[Element]]) -> list[Element]:
    """Markdown has one row of headings, so "2024" above "Spring" becomes "2024 Spring"."""
    return [Element("th", children=[*dict.fromkeys(column)]) for column in zip(*rows, strict=True)]
