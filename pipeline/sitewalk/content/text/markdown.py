"""Elements to Markdown, noting which heading or term each piece stands under."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest

from sitewalk.content.text import names
from sitewalk.content.text.document import Document, Piece, Role, Topic, as_paragraph
from sitewalk.content.text.element import HEADINGS, Element
from sitewalk.content.text.inline import InlineWriter, clean
from sitewalk.content.text.lists import labelled_items
from sitewalk.content.text.names import words
from sitewalk.content.text.tables import grid

_MOST_INDENTS = 8
_LONGEST_HEADING = 400
_TERM = 7
"""The level of a term, below that of any heading."""
_LEADS = words("summary caption legend")
_MOST_TERMS = 8
_LONGEST_LABEL = 30
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")
_SIGNS_AT_END = "#¶§🔗\u200b "


@dataclass
class _Container:
    """An open list item or quotation."""

    marker: str
    indent: str
    is_tight: bool = False
    """Whether no blank line comes before it."""
    is_started: bool = False


def to_document(root: Element, base: str) -> Document:
    writer = _Writer(base)
    writer.write(root)
    return Document(writer.pieces, writer.topics)


def as_document(text: str) -> Document:
    return to_document(Element("p", children=[text]), "")


class _Writer:
    def __init__(self, base: str) -> None:
        self.pieces: list[Piece] = []
        self.topics: list[Topic] = []
        self._inline = InlineWriter(base)
        self._containers: list[_Container] = []
        self._path: list[tuple[int, int]] = []
        """The level and index of each topic down to here. Level 0 is one that a box is under."""
        self._depth = self._cut_depth = 0
        self._anchor = self._next_anchor = ""
        self._anchors: set[str] = set()
        self._last_list: tuple[int, int, str] | None = None

    def write(self, element: Element) -> None:
        tag = element.tag
        if element.attrs and not (self._next_anchor and tag == "dt"):
            self._note_anchor(element)
        if not element.has_blocks and tag in ("p", "div", "dt", "dd"):
            self._paragraphs(element)
        elif tag == "pre":
            self._code(element)
        elif tag in HEADINGS and 0 < element.letters < _LONGEST_HEADING and not element.has("pre"):
            self._heading(element)
        elif tag in ("ul", "ol") and len(self._containers) < _MOST_INDENTS:
            self._list(element)
        elif tag == "blockquote" and len(self._containers) < _MOST_INDENTS:
            self._contained(element, _Container("> ", "> "))
        elif tag == "table" and (rows := grid(element)):
            self._table(element, rows)
        elif tag == "dl" and element.has_blocks:
            self._definitions(element)
        elif tag == "a" and element.has_blocks:
            self._inline.link_next_line(element)
            self._content(element)
            self._inline.link_next_line(None)
        elif tag == "tr":
            self._deeper()
            self._content(element)
            self._shallower()
        else:
            self._content(element)

    def _content(self, element: Element) -> None:
        if not element.has_blocks:
            self._paragraphs(element)
            return
        children = [child for child in element.elements if child.letters or child.has("img")]
        for number, (child, following) in enumerate(zip_longest(children, children[1:])):
            if child.has_blocks and _is_box(child):
                self._apart(child, is_below=True)
            elif number and self._path and _heads_only_itself(child, following):
                self._apart(child, is_below=False)
            else:
                self.write(child)
            is_label = not number and following and element.tag == "div" and _is_label(child)
            if is_label and self.pieces and self.pieces[-1].role == "text":
                self.pieces[-1].role = "lead"

    def _apart(self, element: Element, *, is_below: bool) -> None:
        """Its headings end with it."""
        path, anchor = self._path, self._anchor
        if is_below:
            self._path = [(0, topic) for _, topic in path]
        self.write(element)
        if is_below or len(self._path) > len(path) or element.tag != "div":
            self._path, self._anchor = path, anchor

    def _paragraphs(self, element: Element) -> None:
        role: Role = "lead" if element.tag in _LEADS else "text"
        lines = self._inline.lines(element)
        for paragraph in "\n".join(map(as_paragraph, lines)).split("\n\n"):
            if text := paragraph.strip():
                self._add(text.replace("\n", "  \n"), role)

    def _heading(self, element: Element) -> None:
        if not (text := self._inline.line(element)):
            return
        level = int(element.tag[1])
        self._open_topic(level, [element])
        self._add("#" * level + " " + _CLOSING_HASHES.sub(r"\\\g<0>", text), "heading")

    def _open_topic(self, level: int, titles: list[Element], list_size: int = 0) -> None:
        for inner in (inner for title in titles[::-1] for inner in [*title.all()][::-1]):
            self._note_anchor(inner)
        if level < _TERM and (self._path[-1:] or [(1, 0)])[0][0]:
            self._anchor = ""  # That of the section before would lead a reader astray.
        self._path = [above for above in self._path if above[0] < level]
        title = ", ".join(map(_title, titles))[:_LONGEST_HEADING]
        self.topics.append(Topic(title, self._path[-1][1] if self._path else -1, list_size))
        self._path.append((level, len(self.topics) - 1))

    def _code(self, element: Element) -> None:
        code = clean(element.text()[1:-1]).strip("\n")
        if code.strip():
            fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
            self._add(f"{fence}{element.get('lang')}\n{code}\n{fence}", "code")

    def _list(self, element: Element) -> None:
        items = list(labelled_items(element))
        labels = [label[:-1] for label, _ in items]
        # Markdown counts on from the first number. Other labels stand after a bullet.
        is_counted = all(map(str.isdecimal, labels)) and all(
            int(one) + 1 == int(other) for one, other in pairwise(labels)
        )
        sign, other_sign = ".)" if is_counted else "-*"
        if self._last_list == (len(self.pieces), len(self._containers), sign):
            sign = other_sign  # Two lists in a row would run together.
        is_in_item = bool(self._containers) and self._containers[-1].indent.isspace()
        may_interrupt = not is_counted or labels[:1] == ["1"]
        is_tight = is_in_item and may_interrupt and self._containers[-1].is_started
        self._deeper()
        for label, item in items:
            marker = f"{label[:-1]}{sign} " if is_counted else f"{sign} {label} ".rstrip() + " "
            indent = len(marker) if is_counted or label[:-1].isdecimal() else 2
            before = len(self.pieces)
            self._note_anchor(item)
            self._contained(item, _Container(marker, " " * indent, is_tight))
            if written := self.pieces[before:]:
                is_tight = all(piece.gap == "\n" for piece in written[1:])
                self._last_list = (len(self.pieces), len(self._containers), sign)
        self._shallower()

    def _contained(self, element: Element, container: _Container) -> None:
        path = self._path
        self._path = [(0, topic) for _, topic in path]
        self._containers.append(container)
        self._deeper()
        self._content(element)
        self._shallower()
        self._containers.pop()
        self._path = path

    def _definitions(self, element: Element) -> None:
        parts = [
            part
            for child in element.elements
            for part in (child.elements if child.tag == "div" and child.has_blocks else [child])
        ]
        runs = [list(run) for _, run in groupby(parts, lambda part: part.tag == "dt")]
        path, anchor = self._path, self._next_anchor or self._anchor
        self._deeper()
        for run, following in pairwise([*runs, []]):
            if run[0].tag != "dt":
                self._deeper()
                for part in run:
                    self.write(part)
                self._shallower()
                continue
            self._path, self._anchor = [(0, topic) for _, topic in path], anchor
            terms = [term for term in run if term.letters] if _defines(following) else []
            if terms:
                is_target = any(term.anchor for term in terms)
                self._open_topic(_TERM, terms, 0 if is_target else element.letters)
                self._path[-1] = (0, self._path[-1][1])
            first = len(self.pieces)
            for term in run:
                self.write(term)
            for piece in self.pieces[first:][-_MOST_TERMS:] if terms else ():
                piece.role = "lead" if piece.role == "text" else piece.role
        self._shallower()
        self._path, self._anchor = path, anchor

    def _table(self, table: Element, rows: list[list[Element]]) -> None:
        for part in table.elements:
            if part.tag == "caption":
                self.write(part)
        if not any(cell.letters for row in rows for cell in row):
            return
        self._deeper()
        for number, row in enumerate(rows):
            cells = (self._inline.line(cell).replace("|", "\\|") for cell in row)
            line = f"| {' | '.join(cells)} |"
            if number:
                self._note_anchor(next((e for e in row[0].all() if e.anchor), row[0]))
                self._add(line, "row")
            else:
                self._add(f"{line}\n|{' --- |' * len(row)}", "head")
        self._shallower()

    def _deeper(self) -> None:
        self._depth += 1

    def _shallower(self) -> None:
        self._depth -= 1
        self._cut_depth = min(self._cut_depth, self._depth)

    def _note_anchor(self, element: Element) -> None:
        """A browser goes to the first element with an id, so a second one is no target."""
        anchor = element.anchor or (not self._next_anchor and element.attrs.get("after"))
        if anchor and anchor not in self._anchors:
            self._next_anchor = anchor

    def _add(self, text: str, role: Role) -> None:
        gap, marker, indent = "\n\n", "", ""
        if containers := self._containers:
            started = "".join([each.indent for each in containers if each.is_started])
            new = [each for each in containers if not each.is_started]
            gap = "\n" if new and new[0].is_tight else f"\n{started.rstrip()}\n"
            marker = started + "".join([each.marker for each in new])
            indent = started + "".join([each.indent for each in new])
            for each in new:
                each.is_started = True
        if self._next_anchor:
            self._anchor, self._next_anchor = self._next_anchor, ""
            self._anchors.add(self._anchor)
        gap = "\n" if role == "row" else gap
        topic = self._path[-1][1] if self._path else -1
        self.pieces.append(
            Piece(gap, marker, indent, text, role, self._cut_depth, topic, self._anchor)
        )
        self._cut_depth = self._depth


def _title(heading: Element) -> str:
    """Without the sign of its permanent link."""
    title = heading.line()
    last = next((e for e in reversed([*heading.all()]) if e.tag == "a" and e.letters), None)
    if last and not last.line().strip(_SIGNS_AT_END):
        title = title.removesuffix(last.line()).rstrip()
    return clean(title)


def _first_line(element: Element) -> Element:
    while element.has_blocks and element.tag not in HEADINGS:
        element = next((inner for inner in element.elements if inner.letters), Element("p"))
    return element


def _is_label(line: Element) -> bool:
    """Such as "See also", which opens a box and is no heading."""
    return line.tag == "p" and line.letters < _LONGEST_LABEL and line.line()[-1:].isalpha()


def _defines(descriptions: list[Element]) -> bool:
    """In an index or a table of contents, a term only has links or more terms under it."""
    inner = (
        part for each in descriptions for part in (each.elements if each.has_blocks else [each])
    )
    return any(
        part.letters
        and not part.is_mostly_links
        and not (part.tag == "dl" and part.linked > part.prose)
        for part in inner
    )


def _is_box(element: Element) -> bool:
    """A note or the like, which stands within a section whatever the level of its heading."""
    if not (element.get("role") == "note" or element.names & names.BOXES or element.tag == "aside"):
        return False
    headings = [inner for inner in element.blocks() if inner.tag in HEADINGS]
    return len(headings) == 1 and headings[0].tag != "h1" and headings[0].letters < element.letters


def _heads_only_itself(element: Element, following: Element | None) -> bool:
    """Whether it opens with a heading and has text under it, which does not go on after it."""
    if not element.has_blocks or element.tag in ("header", "hgroup", "tr", "td", *HEADINGS):
        return False
    first = _first_line(element)
    goes_on = following and following.is_like(element) and element.tag != "section"
    return first.tag in HEADINGS - {"h1"} and first.letters < element.letters and not goes_on
