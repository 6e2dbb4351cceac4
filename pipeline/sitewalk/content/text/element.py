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
_PLAIN_ATTRIBUTES = words("class id name href title lang dir rel target translate")
_TELLING_TAGS = BLOCKS | words("img button noscript time")
_NO_NAMES: frozenset[str] = frozenset()


def is_plain(attrs: Mapping[str, str | None], names: frozenset[str]) -> bool:
    return not names and _PLAIN_ATTRIBUTES.issuperset(attrs)


class Element:
    """`letters` counts its text, `linked` the part in links, and `prose` that in sentences."""

    __slots__ = (
        *("_loose", "attrs", "children", "elements", "has_blocks", "is_own", "is_telling"),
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
        self.attrs = attrs or {}
        self.names = names_in(attrs.get("class"), attrs.get("id"), tag) if attrs else _NO_NAMES
        self.is_telling = tag in _TELLING_TAGS or not is_plain(self.attrs, self.names)
        """Whether a rule could apply to it or to anything in it. Most of a line is only words."""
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
                if child.is_telling:
                    self.is_telling = True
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
    def anchor(self) -> str:
        """The fragment that leads to it. A block has the `name` of an empty element before it."""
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

    def walk(self) -> Iterator["Element"]:
        """Only those that are telling."""
        yield self
        waiting = self.elements[::-1]
        while waiting:
            if (element := waiting.pop()).is_telling:
                yield element
                if element.elements:
                    waiting += element.elements[::-1]

    def lines(self) -> list["Element"]:
        """The blocks of text with no other in them."""
        if not self.has_blocks:
            return [self] if self.letters else []
        return [line for child in self.elements for line in child.lines()]

    def has(self, *tags: str) -> bool:
        if self.tag in tags or not self.elements:
            return self.tag in tags
        elements = self.walk() if _TELLING_TAGS.issuperset(tags) else self.all()
        return any(element.tag in tags for element in elements)

    def around(self, is_wanted: Callable[["Element"], bool]) -> set["Element"]:
        """The wanted blocks, and all that hold one."""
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
            if not child.is_telling:
                continue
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
