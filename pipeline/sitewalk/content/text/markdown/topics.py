"""Which heading or term each piece of a text stands under, and which fragment leads there."""

from collections.abc import Iterator
from contextlib import contextmanager

from sitewalk.content.text import names
from sitewalk.content.text.document import Topic
from sitewalk.content.text.element import HEADINGS, Element
from sitewalk.content.text.markdown.inline import clean

LONGEST_HEADING = 400
_FIXED = 0
"""The level of a topic that no heading can close, since we are in a box below it."""
_PERMALINK_SIGNS = "#¶§🔗\u200b "


class Topics:
    def __init__(self) -> None:
        self.all: list[Topic] = []
        self._path: list[tuple[int, int]] = []
        """The level and index of each open topic."""
        self._anchor = self._next_anchor = ""
        self._used_anchors: set[str] = set()

    @property
    def has_any_open(self) -> bool:
        return bool(self._path)

    def here(self) -> tuple[int, str]:
        """The topic and the anchor of the piece that is being written."""
        if self._next_anchor:
            self._anchor, self._next_anchor = self._next_anchor, ""
            self._used_anchors.add(self._anchor)
        return self._path[-1][1] if self._path else -1, self._anchor

    def note_anchor(self, element: Element) -> None:
        """A browser goes to the first element with an id, so a second one is no target."""
        anchor = element.anchor or (not self._next_anchor and element.attrs.get("after"))
        if anchor and anchor not in self._used_anchors:
            self._next_anchor = anchor

    def open_heading(self, heading: Element) -> None:
        if not self._path or self._path[-1][0] != _FIXED:
            self._anchor = ""  # That of the section before would lead a reader astray.
        level = int(heading.tag[1])
        self._path = [above for above in self._path if above[0] < level]
        self._open(level, [heading], 0)

    def open_term(self, terms: list[Element], list_size: int) -> None:
        self._open(_FIXED, terms, 0 if any(term.anchor for term in terms) else list_size)

    @contextmanager
    def box(self, *, is_below: bool = True) -> Iterator[None]:
        """What is opened within ends with it. If it `is_below`, it closes nothing either."""
        path, anchor = self._path, self._next_anchor or self._anchor
        self._path = [(_FIXED if is_below else level, topic) for level, topic in path]
        count = len(self.all)
        yield
        self._path = path
        if len(self.all) > count:
            self._anchor = anchor

    def _open(self, level: int, titles: list[Element], list_size: int) -> None:
        for inner in reversed([inner for title in titles for inner in title.all()]):
            self.note_anchor(inner)
        title = ", ".join(map(_title, titles))[:LONGEST_HEADING]
        self.all.append(Topic(title, self._path[-1][1] if self._path else -1, list_size))
        self._path = [*self._path, (level, len(self.all) - 1)]


def is_a_note(element: Element) -> bool:
    """Such a box stands within a section, whatever the level of its heading."""
    if not (element.get("role") == "note" or element.names & names.BOXES or element.tag == "aside"):
        return False
    headings = [inner for inner in element.blocks() if inner.tag in HEADINGS]
    return len(headings) == 1 and headings[0].tag != "h1" and headings[0].letters < element.letters


def heads_only_itself(element: Element, following: Element | None) -> bool:
    """Whether it opens with a heading and has text under it, which does not go on after it."""
    if element.tag in ("header", "hgroup", "tr", "td", *HEADINGS):
        return False
    first = _first_line(element)
    if first.tag not in HEADINGS or first.tag == "h1" or first.letters == element.letters:
        return False
    if following and (after := _first_line(following).tag) in HEADINGS:
        return after <= first.tag
    return not (following and following.is_like(element) and element.tag != "section")


def defines(descriptions: list[Element]) -> bool:
    """In an index or a table of contents, a term has only links or more terms under it."""
    parts = (part for e in descriptions for part in (e.elements if e.has_blocks else [e]))
    return any(
        part.letters
        and not (part.is_mostly_links or (part.tag == "dl" and part.linked > part.prose))
        for part in parts
    )


def _title(heading: Element) -> str:
    """Without the sign of its permanent link."""
    title = heading.line()
    last = next((e for e in reversed([*heading.all()]) if e.tag == "a" and e.letters), None)
    if last and not last.line().strip(_PERMALINK_SIGNS):
        title = title.removesuffix(last.line()).rstrip()
    return clean(title)


def _first_line(element: Element) -> Element:
    while element.has_blocks and element.tag not in HEADINGS:
        element = next((inner for inner in element.elements if inner.letters), None) or Element("p")
    return element
