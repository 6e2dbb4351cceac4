"""A page's own prose overrules the words in its classes and labels."""

from collections.abc import Collection

from sitewalk.content.text import names
from sitewalk.content.text.element import HEADINGS, PRICE, Element
from sitewalk.content.text.names import words

_HARMLESS = names.BOXES | names.OPENS | words("footnote signature signatures")
_SENTENCE_ENDS = tuple(".!?。！？।؟")
_LONGEST_TEASER = 300
_MOSTLY = 0.7


def mark_own_prose(body: Element, own_lines: Collection[Element]) -> None:
    """Sets `is_own` and clears the names of each block that plainly holds some.

    A teaser has prose too, but leads elsewhere, and a reader's comment comes signed and later.
    """
    own_lines = set(own_lines)
    _mark(body, own_lines, names.RESPONSES - _names_around_first_prose(body, own_lines))


def _mark(element: Element, own_lines: set[Element], responses: frozenset[str]) -> tuple[int, int]:
    """The letters of its own prose, and how many of its lines are links or controls."""
    if element.names and element.names & responses and _holds_responses(element):
        return 0, 0
    prose = exits = 0
    if element.has_blocks:
        for child in element.elements:
            more_prose, more_exits = _mark(child, own_lines, responses)
            prose, exits = prose + more_prose, exits + more_exits
        exits += element.tag == "form"
    elif element.prose or _is_a_statement(element):
        prose = element.letters - element.linked if element in own_lines else 0
        for inner in element.marked() if prose and element.prose and element.is_marked else ():
            inner.names &= _HARMLESS
    else:
        exits = element.is_mostly_links or (element.is_marked and element.has("button"))
    if prose > _LONGEST_TEASER * exits and 2 * prose > element.letters - element.linked:
        element.is_own = True
        element.names &= _HARMLESS
    return prose, exits


def _names_around_first_prose(element: Element, own_lines: Collection[Element]) -> frozenset[str]:
    found = element.names
    while element.has_blocks:
        holders = (
            e for e in element.elements if any(b.prose and b in own_lines for b in e.blocks())
        )
        element = next(holders, None) or Element("p")
        found |= element.names
    return found


def trust_plain_prose(body: Element) -> None:
    """On a lone page, a word counts for nothing in a longer name of a block that is all prose."""
    for element in body.marked():
        if element.names & names.BOILERPLATE and _is_plain_prose(element):
            classes = element.get("class").split()
            named = [name for name in classes if names.names_in(name, None, "") & element.names]
            if named and not any(map(names.says_only_what_it_is, named)):
                element.names -= names.BOILERPLATE


def _is_plain_prose(element: Element) -> bool:
    is_prose = element.prose > _MOSTLY * element.letters and 10 * element.linked < element.letters
    return is_prose and not element.has("button", "form")


def _is_a_statement(line: Element) -> bool:
    """Though it is short."""
    if not line.letters or line.is_mostly_links or (line.is_marked and line.has("button")):
        return False
    text = line.text().rstrip().rstrip("\"'”’)")
    return line.tag in HEADINGS or text.endswith(_SENTENCE_ENDS) or bool(PRICE.search(text))


def _holds_responses(element: Element) -> bool:
    """Whether it has entries, or the names and times that go with them, and not just paragraphs."""
    if not element.prose:
        return True
    return any(
        inner.tag in ("time", "cite", "form", "article")
        or (inner.is_line and not inner.prose and not _is_a_statement(inner) and inner.tag != "li")
        or (inner.prose > 0 and not names.RESPONSES.isdisjoint(inner.names))
        for child in element.elements
        for inner in child.all()
    )
