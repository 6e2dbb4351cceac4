"""What a reader never sees. A closed accordion or tab can be opened, so it stays."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from selectolax.lexbor import LexborHTMLParser

from sitewalk.content.text.element import PRICE, Element, words

_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_HIDING_CLASSES = words("hidden hide d-none is-hidden")
_SPOKEN_ONLY = words(
    "sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only show-for-sr"
    " element-invisible offscreen"
)
_SHOWN_IF_WIDE = re.compile(r"\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inl|tab)")
_OPENS = words(
    "accordion collapse collapsible collapsed tab tabs tabpanel pane panel answer faq spoiler"
    " toggle expandable slide tabcontent"
)
_TELLING = words("class id style hidden aria-hidden")
_STYLE_RULE = re.compile(r"([^{}]*+)([{}])")
_ONE_NAME = re.compile(r"[.#][\w-]+")
_LONGEST_STYLES = 20_000  # More is a framework, whose scripts show what its styles hide.
_FEW_LETTERS = 500


class Hiding(NamedTuple):
    """What the rest of a page says about whether an element is shown."""

    controlled: set[str]
    """The ids of the elements that a button opens."""
    styled: frozenset[str]

    @classmethod
    def of(cls, tree: LexborHTMLParser) -> Self:
        controls = (node.attrs.sget("aria-controls") for node in tree.css("[aria-controls]"))
        styles = "".join(style.text() for style in tree.css(":not(noscript) > style:not([media])"))
        styled = _hidden_by(styles if len(styles) < _LONGEST_STYLES else "")
        return cls(set(" ".join(controls).split()), styled)


def drop_hidden(body: Element, hiding: Hiding) -> None:
    whole = body.letters - body.linked
    openable: set[Element] = set()
    twins: dict[Element, bool] = {}
    for element in body.walk():
        if not _OPENS.isdisjoint(element.names) or element.tag == "details":
            openable.update((element, *element.elements))
        if len(element.elements) > 1 and element.has_blocks:
            openable.update(after for one, after in pairwise(element.elements) if _opens(one))
        if len(element.elements) > 1 and element.letters < _FEW_LETTERS / 5:
            twins |= _price_twins(element)

    def is_hidden(element: Element) -> bool:
        own = element.letters - element.linked
        if element.tag == "noscript":  # It counts when it is most of what the page says.
            is_notice = own < _FEW_LETTERS and "javascript" in element.text().lower()
            return 2 * own < whole or is_notice
        if _TELLING.isdisjoint(element.attrs) or element in twins:
            return twins.get(element, False)
        if _is_ornament(element):
            return True
        return _is_marked_hidden(element, hiding.styled) and not (
            element in openable
            or element.get("role") in ("tabpanel", "region")
            or element.get("id") in hiding.controlled
            or own > max(0.8 * whole, _FEW_LETTERS)  # All is hidden until a script has run.
        )

    body.prune(is_hidden)


def _opens(element: Element) -> bool:
    """Whether it is the bar of an accordion, above the part that it opens."""
    if not 0 < element.letters < _FEW_LETTERS / 4:
        return False
    while not element.is_toggle and len(element.elements) == 1:
        element = element.elements[0]
    return element.is_toggle


def _is_ornament(element: Element) -> bool:
    """An icon, or words for screen readers alone."""
    if element.tag in ("a", "i", "span") and element.get("aria-hidden") == "true":
        return element.letters < 30 and not any(map(str.isdigit, element.text()))
    return _is_spoken_only(element)


def _is_spoken_only(element: Element) -> bool:
    return not _SPOKEN_ONLY.isdisjoint(element.get("class").split())


def _price_twins(parent: Element) -> dict[Element, bool]:
    """A price is often shown in pieces, as "$", "12" and "99", beside its spoken form."""
    shown = [e for e in parent.elements if e.attrs.get("aria-hidden") == "true"]
    spoken = [e for e in parent.elements if _is_spoken_only(e)] if shown else []
    spoken = [e for e in spoken if PRICE.search(e.text())]
    return dict.fromkeys(shown, True) | dict.fromkeys(spoken, False) if spoken else {}


def _is_marked_hidden(element: Element, styled: frozenset[str]) -> bool:
    if "hidden" in element.attrs:
        # React sends the later parts of a page hidden, for a script to move into place.
        return element.get("hidden") != "until-found" and not element.get("id").startswith("S:")
    classes = element.get("class").split()
    if not _HIDING_CLASSES.isdisjoint(classes):
        return not _SHOWN_IF_WIDE.search(element.get("class"))
    if style := element.get("style"):
        return _HIDING_STYLE.search(style) is not None
    return bool(styled) and not styled.isdisjoint(
        (f"#{element.get('id')}", *(f".{c}" for c in classes))
    )


@lru_cache(maxsize=8)
def _hidden_by(styles: str) -> frozenset[str]:
    """Each `.class` and `#id` that the styles hide, and that no other rule of theirs shows."""
    hidden: set[str] = set()
    shown: set[str] = set()
    selectors: list[str] = []
    for text, brace in _STYLE_RULE.findall(styles + "}"):
        if brace == "{":
            selectors.append(text.rpartition("*/")[2])
        elif selectors:
            selector, hides = selectors.pop(), _HIDING_STYLE.search(text)
            if hides and not selectors:  # Inside @media, it is hidden only on some screens.
                hidden.update(filter(_ONE_NAME.fullmatch, map(str.strip, selector.split(","))))
            elif not hides and ("display" in text or "visibility" in text):
                shown.update(_ONE_NAME.findall(selector))
    return frozenset(hidden - shown)
