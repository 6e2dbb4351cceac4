"""An image stays if its description adds to the text. Walls of logos and thumbnails go."""

from sitewalk.content.text import names
from sitewalk.content.text.articles import has_running_text
from sitewalk.content.text.element import Element
from sitewalk.content.text.metadata import Genre

_FEW = 3
_MOST_COMPARED = 100


def drop_decorative_images(content: Element, genre: Genre) -> None:
    images = [
        element for element in content.marked() if element.tag == "img" and element.get("alt")
    ]
    if not images:
        return
    is_wall = len(images) > _FEW and (
        genre in ("product", "discussion") or not has_running_text(content)
    )
    text = content.line().lower()
    seen: set[str] = set()
    gone = set()
    for image in images:
        alt = " ".join(image.get("alt").lower().split())
        is_said = alt in seen or (len(seen) < _MOST_COMPARED and alt in text)
        if is_wall or is_said or not names.ORNAMENTS.isdisjoint((*image.names, *alt.split())):
            gone.add(image)
        seen.add(alt)
    for cell in content.marked():
        if cell.tag == "td" and not cell.letters:  # A tick in a table of features says something.
            gone.difference_update(cell.marked())
    content.prune(gone.__contains__)
