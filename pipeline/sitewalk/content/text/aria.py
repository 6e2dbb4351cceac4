"""ARIA roles and names, which count as the elements that they stand for would."""

from collections.abc import Mapping

from selectolax.lexbor import LexborNode

from sitewalk.content.text.element import Element

_TAGS = {"list": "ul", "listitem": "li", "term": "dt", "definition": "dd", "paragraph": "p"}
_TAGS |= {"table": "table", "grid": "table", "rowgroup": "tbody", "row": "tr", "caption": "caption"}
_TAGS |= {"cell": "td", "gridcell": "td", "columnheader": "th", "rowheader": "th"}
_TAGS |= {"blockquote": "blockquote", "code": "code", "strong": "strong", "emphasis": "em"}
_TAGS |= {"deletion": "del", "superscript": "sup", "subscript": "sub"}
_WITHOUT_MEANING = ("div", "span", "p")
_LONGEST_NAME = 200


def tag_by_role(tag: str, attrs: Mapping[str, str | None]) -> str:
    role = attrs.get("role") or ""
    if role == "heading":
        level = attrs.get("aria-level") or ""
        return f"h{level}" if level in ("1", "2", "3", "4", "5", "6") else "h2"
    return _TAGS.get(role, tag) if tag in _WITHOUT_MEANING else tag


def picture(node: LexborNode) -> Element | None:
    """An element with the role `img`, as an image that its name describes."""
    return _image(name) if (name := _name(node)) else None


def icon_in(cell: LexborNode) -> Element | None:
    """What a cell says whose only content is an icon, such as a tick."""
    if cell.first_child is None or cell.css_first("a[href], button"):  # That is a control.
        return None
    names = (_name(node) for node in cell.traverse() if node.is_element_node)
    return _image(name) if (name := next(filter(None, names), "")) else None


def _name(node: LexborNode) -> str:
    given = node.attributes
    title = node.css_first("title") if node.tag == "svg" else None
    name = given.get("aria-label") or (title and title.text()) or given.get("title") or ""
    return name.strip()[:_LONGEST_NAME]


def _image(name: str) -> Element:
    return Element("img", {"alt": name})
