"""A light tree of what a page shows, with the counts that extraction goes by."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = HEADINGS | frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog dir div dl dt
        fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p pre
        search section summary table tbody td tfoot th thead tr ul""",
    )
)
PRICE = re.compile(r"[$€£¥₹₽₩] ?\d|\d\s?(?:[$€£¥₹₽₩円元]|(?:EUR|USD|GBP|CHF|kr|zł|Kč)\b)")

_TOGGLES = frozenset(
    {"aria-expanded", "aria-controls", "data-toggle", "data-bs-toggle", "accordion", "collapsible"}
)
_MENUS = ("menu", "nav", "navbar", "dropdown", "search", "close")
_DIGITS = re.compile(r"\d+")
_SENTENCE = 50
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# These classes tell a state, a style or a subject, not what the element is.
_NO_NAME = re.compile(r"(?:tag|category|has|is|no|not|with|without|product_\w+)-|.*[:\[]")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Element:
    """`letters` counts its text, `linked` the part in links, and `prose` that in sentences."""

    __slots__ = (
        *("_loose", "attrs", "children", "elements", "has_blocks"),
        *("letters", "linked", "names", "prose", "tag"),
    )

    has_blocks: bool
    letters: int
    linked: int
    prose: int
    _loose: int

    def __init__(
        self,
        tag: str,
        attrs: Mapping[str, str | None] | None = None,
        children: list["Element | str"] | None = None,
    ) -> None:
        self.tag = tag
        self.attrs = attrs or {}
        self.names = _names(attrs.get("class"), attrs.get("id"), tag) if attrs else frozenset()
        self.hold(children or [])

    def hold(self, children: list["Element | str"]) -> None:
        """Take these as the children, and count."""
        letters = linked = prose = loose = 0
        elements, has_blocks = [], False
        for child in children:
            if isinstance(child, str):
                # In bytes, since a Chinese character says as much as three letters.
                size = len(child.strip().encode(errors="replace"))
                letters += size
                loose += size
            else:
                elements.append(child)
                has_blocks = has_blocks or child.has_blocks or child.tag in BLOCKS
                letters += child.letters
                linked += child.linked
                prose += child.prose
                loose += child._loose
        if self.tag in BLOCKS:
            prose += loose if loose >= _SENTENCE or self.tag == "pre" else 0
            loose = 0
        elif self.tag == "a" and "href" in self.attrs:
            linked, loose = letters, 0
        self.children, self.elements, self.has_blocks = children, elements, has_blocks
        self.letters, self.linked, self.prose = letters, linked, prose
        self._loose = loose

    def get(self, attribute: str) -> str:
        return self.attrs.get(attribute) or ""

    @property
    def is_mostly_links(self) -> bool:
        return 2 * self.linked > self.letters

    @property
    def is_main(self) -> bool:
        return self.tag == "main" or self.attrs.get("role") == "main"

    @property
    def is_toggle(self) -> bool:
        """Whether a click on it shows more of the page's text, and not a menu."""
        is_question = self.tag == "button" and self.line().endswith("?")
        toggles = is_question or not _TOGGLES.isdisjoint((*self.attrs, *self.names))
        return toggles and "aria-haspopup" not in self.attrs and self.names.isdisjoint(_MENUS)

    @property
    def is_line(self) -> bool:
        """Whether it is a block of text with no other in it, as a paragraph or a heading is."""
        return self.tag in BLOCKS and not self.has_blocks and self.letters > 0

    def is_like(self, other: "Element") -> bool:
        """Of one tag and class, though perhaps numbered apart as "level1" and "level2" are."""
        one, another = (_DIGITS.sub("", each.get("class")) for each in (self, other))
        return self.tag == other.tag and one == another

    def walk(self) -> Iterator["Element"]:
        """This element and all below it, in the order of the page."""
        waiting = [self]
        while waiting:
            element = waiting.pop()
            yield element
            waiting += element.elements[::-1]

    def has(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self.walk())

    def around(self, is_wanted: Callable[["Element"], bool]) -> set["Element"]:
        """The wanted elements, and all that hold one."""
        found: set[Element] = set()
        for element in reversed(list(self.walk())):
            if is_wanted(element) or not found.isdisjoint(element.elements):
                found.add(element)
        return found

    def text(self) -> str:
        inner = "".join([c if isinstance(c, str) else c.text() for c in self.children])
        return f" {inner} " if self.tag in BLOCKS or self.tag == "br" else inner

    def line(self) -> str:
        return " ".join(self.text().split())

    def prune(self, is_unwanted: Callable[["Element"], bool]) -> bool:
        """Remove the outermost unwanted elements. Returns whether there were any."""
        gone, is_changed = set(), False
        for child in self.elements:
            if is_unwanted(child):
                gone.add(child)
            elif child.elements and child.prune(is_unwanted):
                is_changed = True
        if gone or is_changed:
            self.hold(
                [_gap(c) if not isinstance(c, str) and c in gone else c for c in self.children]
            )
        return is_changed or bool(gone)


def _gap(element: Element) -> Element | str:
    """The other cells of a row keep their columns, and words stay apart."""
    if element.tag in ("td", "th"):
        return Element(element.tag, element.attrs)
    return " " if element.tag in BLOCKS else ""


@lru_cache(maxsize=4096)
def _names(classes: str | None, identifier: str | None, tag: str) -> frozenset[str]:
    """The words of the classes and the id."""
    names = [name for name in (classes or "").split() if not _NO_NAME.match(name)]
    # An id is often made from a heading, as in "the-file-menu", so only a short one counts.
    is_anchor = "section" in (tag, *names) or tag in HEADINGS or tag in ("dt", "span", "a")
    if identifier and identifier.count("-") < 2 and not is_anchor:
        names.append(identifier)
    return frozenset(word.lower() for word in _NAME_PART.findall(" ".join(names)))
