"""A light tree of what a page shows, with the counts that extraction goes by."""

import re
from collections.abc import Callable, Iterator, Mapping

from sitewalk.content.text.names import MENUS, names_in, words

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
_DIGITS = re.compile(r"\d+")
_SENTENCE = 50
MARKING_ATTRIBUTES = _TOGGLES | words("role style hidden aria-hidden data-cfemail")
_MARKING_TAGS = words(
    "nav header footer aside dialog search form fieldset button noscript details main h1"
    " img figcaption time"
)
_NO_NAMES: frozenset[str] = frozenset()


class Element:
    """`letters` counts its text, `linked` the part in links, and `prose` that in sentences."""

    __slots__ = (
        *("_loose", "attrs", "children", "elements", "has_blocks", "is_own", "is_marked"),
        *("letters", "linked", "names", "place", "prose", "tag"),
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
        place: str = "",
    ) -> None:
        self.tag = tag
        self.place = place
        self.is_own = False
        """Whether it is plainly the page's own prose."""
        self.attrs = attrs = attrs or {}
        self.names = names_in(attrs.get("class"), attrs.get("id"), tag) if attrs else _NO_NAMES
        self.is_marked = (
            tag in _MARKING_TAGS or bool(self.names) or not MARKING_ATTRIBUTES.isdisjoint(attrs)
        )
        """Whether its markup, or any in it, says what it is. Most rules can pass by the rest."""
        self.hold(children or [])

    def hold(self, children: list["Element | str"]) -> None:
        """Take these as the children, and count."""
        letters = linked = prose = loose = 0
        elements, has_blocks = [], False
        for child in children:
            if isinstance(child, str):
                # In bytes, since a Chinese character says as much as three letters.
                text = child.strip()
                size = len(text) if text.isascii() else len(text.encode(errors="replace"))
                letters += size
                loose += size
            else:
                elements.append(child)
                if child.has_blocks or child.tag in BLOCKS:
                    has_blocks = True
                if child.is_marked:
                    self.is_marked = True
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
    def anchor(self) -> str:
        """The fragment that leads to it."""
        return self.attrs.get("id") or self.attrs.get("name") or ""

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
        return toggles and "aria-haspopup" not in self.attrs and self.names.isdisjoint(MENUS)

    @property
    def is_line(self) -> bool:
        """Whether it is a block of text with no other in it, as a paragraph or a heading is."""
        return self.tag in BLOCKS and not self.has_blocks and self.letters > 0

    def is_like(self, other: "Element") -> bool:
        """Of one tag and class, though perhaps numbered apart as "level1" and "level2" are."""
        one, another = (_DIGITS.sub("", each.get("class")) for each in (self, other))
        return self.tag == other.tag and one == another

    def all(self) -> Iterator["Element"]:
        """This element and all below it, in the order of the page."""
        waiting = [self]
        while waiting:
            element = waiting.pop()
            yield element
            waiting += element.elements[::-1]

    def blocks(self) -> Iterator["Element"]:
        """As `all`, but not into lines."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            if element.has_blocks:
                waiting += element.elements[::-1]

    def marked(self) -> Iterator["Element"]:
        """This element, and those below it that are marked."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += [inner for inner in element.elements[::-1] if inner.is_marked]

    def lines(self) -> list["Element"]:
        """The blocks of text with no other in them."""
        return [block for block in self.blocks() if block.letters and not block.has_blocks]

    def has(self, *tags: str) -> bool:
        if self.tag in tags or not self.elements:
            return self.tag in tags
        walk = self.blocks if BLOCKS.issuperset(tags) else self.all
        walk = self.marked if _MARKING_TAGS.issuperset(tags) else walk
        return any(element.tag in tags for element in walk())

    def around(self, is_wanted: Callable[["Element"], bool]) -> set["Element"]:
        """The wanted ones of the marked elements, and all that hold one."""
        found: set[Element] = set()
        for element in reversed(list(self.marked())):
            if is_wanted(element) or not found.isdisjoint(element.elements):
                found.add(element)
        return found

    def text(self) -> str:
        if self.elements:
            inner = "".join([c if isinstance(c, str) else c.text() for c in self.children])
        else:
            inner = "".join(self.children)  # type: ignore[arg-type]
        return f" {inner} " if self.tag in BLOCKS or self.tag == "br" else inner

    def line(self) -> str:
        return " ".join(self.text().split())

    def prune(self, is_unwanted: Callable[["Element"], bool], *, blocks: bool = False) -> bool:
        """Remove the outermost unwanted elements. Returns whether there were any.

        Only marked elements are asked about, unless `blocks` asks for every block too.
        """
        gone, is_changed = set(), False
        for child in self.elements:
            if not (child.is_marked or (blocks and self.has_blocks)):
                continue
            if is_unwanted(child):
                gone.add(child)
            elif (child.has_blocks or child.is_marked) and child.prune(is_unwanted, blocks=blocks):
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
