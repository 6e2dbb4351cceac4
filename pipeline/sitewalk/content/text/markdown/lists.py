"""A list's items, with the numbers that a reader sees."""

import re
from collections.abc import Iterator

from sitewalk.content.text.element import Element

_INTEGER = re.compile(r"\s*([-+]?\d{1,8})(?!\d)", re.A)
_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)")
_NUMERALS = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)


def labelled_items(element: Element) -> Iterator[tuple[str, Element]]:
    """Each label is like "3." or "c.", or empty for a bullet. Empty items only count."""
    items = _items(element)
    step = -1 if "reversed" in element.attrs else 1
    number = _integer(element.get("start"), len(items) if step < 0 else 1)
    for item in items:
        label = ""
        if element.tag == "ol":
            number = _integer(item.get("value"), number)
            label = _label(number, item.get("type") or _type(element))
            number += step
        if item.letters or item.has("img"):
            yield label, item


def _items(element: Element) -> list[Element]:
    """What stands between two items, such as a list within this one, goes with the one before."""
    items: list[list[Element]] = []
    is_marked = any(child.tag == "li" for child in element.elements)
    for child in element.elements if element.has_blocks else [Element("p", None, element.children)]:
        if child.tag == "li" or not (items and is_marked):
            items.append([child])
        else:
            items[-1].append(child)
    return [
        first if first.tag == "li" and not rest else Element("li", first.attrs, [first, *rest])
        for first, *rest in items
    ]


def _integer(written: str, default: int) -> int:
    return int(found[1]) if (found := _INTEGER.match(written)) else default


def _type(element: Element) -> str:
    if found := _STYLE.search(element.get("style")):
        letter = "i" if found[2] == "roman" else "a"
        return letter.upper() if found[1] == "upper" else letter
    return element.get("type")


def _label(number: int, kind: str) -> str:
    label = ""
    if kind in ("a", "A") and number > 0:
        while number:
            number, letter = divmod(number - 1, 26)
            label = chr(ord("a") + letter) + label
    elif kind in ("i", "I") and 0 < number < 4000:
        for worth, numeral in _NUMERALS.items():
            times, number = divmod(number, worth)
            label += numeral * times
    return f"{label.upper() if kind.isupper() else label}." if label else f"{number}."
