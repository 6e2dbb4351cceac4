"""Paragraphs, headings, lists, quotations, code and tables, as the pieces of a document."""

import re
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest

from sitewalk.content.text.document import Document, Piece, Role, as_paragraph
from sitewalk.content.text.element import HEADINGS, Element
from sitewalk.content.text.markdown.inline import InlineWriter, clean
from sitewalk.content.text.markdown.lists import labelled_items
from sitewalk.content.text.markdown.tables import grid
from sitewalk.content.text.markdown.topics import (
    LONGEST_HEADING,
    Topics,
    defines,
    heads_only_itself,
    is_a_note,
)
from sitewalk.content.text.names import words

_MOST_INDENTS = 8
_LEADS = words("summary caption legend")
_MOST_TERMS = 8
_LONGEST_LABEL = 30
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")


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
    return Document(writer.pieces, writer.topics.all)


def as_document(text: str) -> Document:
    return to_document(Element("p", children=[text]), "")


class _Writer:
    def __init__(self, base: str) -> None:
        self.pieces: list[Piece] = []
        self.topics = Topics()
        self._inline = InlineWriter(base)
        self._containers: list[_Container] = []
        self._depth = self._cut_depth = 0
        """How deep the next piece lies, and the least depth since the one before."""
        self._last_list: tuple[int, int, str] | None = None

    def write(self, element: Element) -> None:
        tag = element.tag
        if element.attrs:
            self.topics.note_anchor(element)
        if not element.has_blocks and tag in ("p", "div", "dt", "dd"):
            self._paragraphs(element)
        elif tag == "pre":
            self._code(element)
        elif tag in HEADINGS and 0 < element.letters < LONGEST_HEADING and not element.has("pre"):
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
            if not child.has_blocks:
                self.write(child)
            elif is_a_note(child):
                with self.topics.box():
                    self.write(child)
            elif number and self.topics.has_any_open and heads_only_itself(child, following):
                with self.topics.box(is_below=False):
                    self.write(child)
            else:
                self.write(child)
            is_label = not number and following and element.tag == "div" and _is_label(child)
            if is_label and self.pieces and self.pieces[-1].role == "text":
                self.pieces[-1].role = "lead"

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
        self.topics.open_heading(element)
        self._add("#" * level + " " + _CLOSING_HASHES.sub(r"\\\g<0>", text), "heading")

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
            self.topics.note_anchor(item)
            self._contained(item, _Container(marker, " " * indent, is_tight))
            if written := self.pieces[before:]:
                is_tight = all(piece.gap == "\n" for piece in written[1:])
                self._last_list = (len(self.pieces), len(self._containers), sign)
        self._shallower()

    def _contained(self, element: Element, container: _Container) -> None:
        self._containers.append(container)
        self._deeper()
        with self.topics.box() if element.has_blocks else nullcontext():
            self._content(element)
        self._shallower()
        self._containers.pop()

    def _definitions(self, element: Element) -> None:
        parts = [
            part
            for child in element.elements
            for part in (child.elements if child.tag == "div" and child.has_blocks else [child])
        ]
        runs = [list(run) for _, run in groupby(parts, lambda part: part.tag == "dt")]
        runs = runs if runs[0][0].tag == "dt" else [[], *runs]
        self._deeper()
        for terms, descriptions in zip_longest(runs[::2], runs[1::2]):
            with self.topics.box():
                self._definition(terms, descriptions or [], element.letters)
        self._shallower()

    def _definition(self, terms: list[Element], descriptions: list[Element], size: int) -> None:
        first = len(self.pieces)
        is_defined = any(term.letters for term in terms) and defines(descriptions)
        if is_defined:
            self.topics.open_term([term for term in terms if term.letters], size)
        for term in terms:
            self.write(term)
        for piece in self.pieces[first:][-_MOST_TERMS:] if is_defined else ():
            piece.role = "lead" if piece.role == "text" else piece.role
        self._deeper()
        for description in descriptions:
            self.write(description)
        self._shallower()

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
                self.topics.note_anchor(next((e for e in row[0].all() if e.anchor), row[0]))
                self._add(line, "row")
            else:
                self._add(f"{line}\n|{' --- |' * len(row)}", "head")
        self._shallower()

    def _deeper(self) -> None:
        self._depth += 1

    def _shallower(self) -> None:
        self._depth -= 1
        self._cut_depth = min(self._cut_depth, self._depth)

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
        gap = "\n" if role == "row" else gap
        self.pieces.append(
            Piece(gap, marker, indent, text, role, self._cut_depth, *self.topics.here())
        )
        self._cut_depth = self._depth


def _is_label(line: Element) -> bool:
    """Such as "See also", which opens a box and is no heading."""
    return line.tag == "p" and line.letters < _LONGEST_LABEL and line.line()[-1:].isalpha()
