"""What one page's own markup gives away as not its content."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from sitewalk.content.text import names
from sitewalk.content.text.element import BLOCKS, HEADINGS, PRICE, Element
from sitewalk.content.text.metadata import LAST_EDITED
from sitewalk.content.text.names import words

_ROLES = words(
    "navigation banner contentinfo search dialog alertdialog menu menubar toolbar tooltip"
    " complementary"
)
_CONTROL_ROLES = words("radiogroup radio listbox tablist button")
_FRAME = words("header footer aside")
_LEADS_AWAY = re.compile(
    r"(?:related|similar|recommended|trending|popular) (?:\w+ )?(?:posts|articles|stories|products"
    r"|items|topics|content|news|discussions|threads|searches|for you)"
    r"|you (?:may|might) (?:also )?(?:like|be interested|enjoy)|recently viewed|more from "
    r"|read next|(?:customers|people) (?:who bought|also) |most (?:read|popular|viewed)$"
    r"|(?:our )?(?:latest|recent|more) (?:stories|posts|articles|comments)|share this"
    r"|leave a (?:reply|comment)|on this page$|table of contents$",
    re.I,
)
_SHORT = 200

Signs = Callable[[Element], Collection[str]]


def drop_furniture(body: Element, holders: Collection[Element]) -> None:
    """`holders` stay, though parts of them may go."""
    framing = _frame(body)

    def is_landmark(element: Element) -> bool:
        return (
            element in framing
            or element.tag in ("nav", "dialog", "search")
            or element.get("role") in _ROLES
        )

    body.prune(lambda e: bool(e.attrs) and _asks_for_consent(e) and e not in holders)
    half = _weight(body) / 2
    # An unclosed `nav` or `header` swallows the page, so one that holds most of it must be links.
    body.prune(
        lambda e: (
            is_landmark(e)
            and e not in holders
            and "footnote" not in e.names
            and (_weight(e) <= half or 5 * e.linked > e.letters)
        )
    )
    drop_by_signs(body, _signs, holders, most=0.5)
    last = body
    while last.has_blocks:
        last = next((inner for inner in reversed(last.elements) if inner.letters), Element("p"))
    if last.letters < min(_SHORT, body.letters / 2) and LAST_EDITED.search(last.text()):
        body.prune(lambda element: element is last, blocks=True)


def drop_by_signs(root: Element, signs: Signs, holders: Collection[Element], most: float) -> None:
    """A sign that would take more than the share `most` of the page means something else there.

    A wrapper may be named for its sidebar, and a builder may call every block a widget.
    """
    found: dict[Element, Collection[str]] = {}
    taken: Counter[str] = Counter()
    room = most * _weight(root)
    waiting: list[tuple[Element, frozenset[str]]] = [(root, frozenset())]
    while waiting:
        element, above = waiting.pop()
        if element not in holders and (own := signs(element)) and _weight(element) <= room:
            found[element] = own
            taken.update(dict.fromkeys(set(own) - above, _weight(element)))
            above = above.union(own)
        for child in element.elements:
            if child.is_marked or (child.linked and element.has_blocks):
                waiting.append((child, above))
    if found:
        root.prune(
            lambda e: e in found and any(taken[sign] <= room for sign in found[e]), blocks=True
        )


def _weight(element: Element) -> int:
    """Sentences say most about where the content is, and links least."""
    return 8 * element.prose + 2 * element.letters - element.linked


def _signs(element: Element) -> Collection[str]:
    if not (element.attrs or element.has_blocks or element.tag in ("button", "form", "fieldset")):
        return ()
    if not element.letters or "footnote" in element.names or element.tag == "pre":
        return ()
    if _is_control(element):
        return (element.tag,)
    if "sidebar" in element.names and element.has("pre"):
        return ()
    if element.has_blocks and not element.is_own and _leads_away(element):
        return ("leads away",)
    if element.names and element.is_mostly_links and _is_linked_title(element):
        return element.names & names.BOILERPLATE
    return element.names & (
        names.BOILERPLATE_OF_LINKS if element.is_mostly_links else names.BOILERPLATE
    )


def _is_linked_title(element: Element) -> bool:
    """As in the header of each entry of a list."""
    headings = (inner for inner in element.blocks() if inner.tag in HEADINGS and inner.tag != "h1")
    return "header" in element.names and any(heading.linked for heading in headings)


def _asks_for_consent(element: Element) -> bool:
    if names.CONSENT.isdisjoint(element.names) and not element.get("role").endswith("dialog"):
        return False
    is_banner = element.has("button") or not element.names.isdisjoint(names.BANNER)
    return is_banner and "cookie" in element.text().lower()


def _is_control(element: Element) -> bool:
    if element.tag == "button" or element.get("role") in _CONTROL_ROLES:
        is_control = not element.is_toggle
    else:
        is_control = element.tag in ("form", "fieldset")
    return (
        is_control
        and element.prose < _SHORT
        and not element.has("table", "pre")
        and not PRICE.search(element.text())
    )


def _leads_away(element: Element) -> bool:
    """Whether it opens with a heading such as "You may also like"."""
    first = element
    for _ in range(4):
        if first.has_blocks and first.tag not in HEADINGS:
            first = next((inner for inner in first.elements if inner.letters), first)
    is_label = first.letters < 50 and first.tag in BLOCKS and not first.linked
    return is_label and element.linked > 0 and _LEADS_AWAY.match(first.line()) is not None


def _frame(body: Element) -> set[Element]:
    """The page's own header, footer and asides, as opposed to an article's."""
    found, waiting = set(), [body]
    while waiting:
        element = waiting.pop()
        if element.tag in _FRAME:
            found.add(element)
        if element.tag not in ("article", "section") and not element.is_main:
            waiting += [inner for inner in element.elements if inner.is_marked]
    return found
