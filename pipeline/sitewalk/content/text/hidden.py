"""What a reader never sees. A closed accordion or tab can be opened, so it stays."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from selectolax.lexbor import LexborHTMLParser

from sitewalk.content.text import names
from sitewalk.content.text.element import PRICE, Element
from sitewalk.content.text.names import words

_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_SHOWN_IF_WIDE = re.compile(r"\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inl|tab)")
_TELLING = words("style hidden aria-hidden")
_BY_ITSELF = words("style hidden")
_STYLE_RULE = re.compile(r"([^{}]*+)([{}])")
_ONE_NAME = re.compile(r"[.#]-?[^\W\d][\w-]*", re.A)
_LONGEST_STYLES = 20_000  # More is a framework, whose scripts show what its styles hide.
_FEW_LETTERS = 500


class Hiding(NamedTuple):
    """What the rest of a page says about whether an element is shown."""

    controlled: set[str]
    """The ids of the elements that a button opens."""
    has_styles: bool
    """Without any, a class hides nothing, whatever it is called."""

    @classmethod
    def of(cls, tree: LexborHTMLParser) -> Self:
        """Call it before reading the tree, in which it marks what the page's own styles hide."""
        controls = (node.attrs.sget("aria-controls") for node in tree.css("[aria-controls]"))
        styles = "".join(style.text() for style in tree.css(":not(noscript) > style:not([media])"))
        if styled := _hidden_by(styles if len(styles) < _LONGEST_STYLES else ""):
            for node in tree.css(", ".join(styled)):
                node.attrs["style"] = node.attrs.get("style") or "display: none"
        has_styles = tree.css_first('style, link[rel~="stylesheet" i], script[src]') is not None
        return cls(set(" ".join(controls).split()), has_styles)


def drop_hidden(body: Element, hiding: Hiding) -> None:
    whole = body.letters - body.linked
    openable: set[Element] = set()
    twins: dict[Element, bool] = {}
    for element in body.marked():
        if not names.OPENS.isdisjoint(element.names) or element.tag == "details":
            openable.update((element, *element.elements))
        if element.has_blocks:
            for one, after in pairwise(element.elements):
                if _may_be_hidden(after) and _opens(one):
                    openable.add(after)
        if element.letters < _FEW_LETTERS / 5 and any(map(_may_be_hidden, element.elements)):
            twins |= _price_twins(element)
        if element.tag == "td" and element.elements and element.letters < _FEW_LETTERS / 10:
            alone = (e for e in element.marked() if e.letters == element.letters)
            twins |= dict.fromkeys(filter(_is_spoken_only, alone), False)  # It names an icon.

    def is_hidden(element: Element) -> bool:
        own = element.letters - element.linked
        if element.tag == "noscript":  # It counts when it is most of what the page says.
            is_notice = own < _FEW_LETTERS and "javascript" in element.text().lower()
            return 2 * own < whole or is_notice
        if element in twins or not _may_be_hidden(element):
            return twins.get(element, False)
        if element.prose and not hiding.has_styles and _BY_ITSELF.isdisjoint(element.attrs):
            return False
        if _is_ornament(element):
            return True
        return _is_marked_hidden(element) and not (
            element in openable
            or element.get("role") in ("tabpanel", "region")
            or element.get("id") in hiding.controlled
            or own > max(0.8 * whole, _FEW_LETTERS)  # All is hidden until a script has run.
        )

    body.prune(is_hidden)


def _may_be_hidden(element: Element) -> bool:
    return bool(element.names) or not _TELLING.isdisjoint(element.attrs)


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
    return not names.SPOKEN_ONLY.isdisjoint(element.names)


def _price_twins(parent: Element) -> dict[Element, bool]:
    """A price is often shown in pieces, as "$", "12" and "99", beside its spoken form."""
    shown = [e for e in parent.elements if e.attrs.get("aria-hidden") == "true"]
    spoken = [e for e in parent.elements if _is_spoken_only(e)] if shown else []
    spoken = [e for e in spoken if PRICE.search(e.text())]
    return dict.fromkeys(shown, True) | dict.fromkeys(spoken, False) if spoken else {}


def _is_marked_hidden(element: Element) -> bool:
    if "hidden" in element.attrs:
        # React sends the later parts of a page hidden, for a script to move into place.
        return element.get("hidden") != "until-found" and not element.get("id").startswith("S:")
    if not names.HIDING.isdisjoint(element.names):
        return not _SHOWN_IF_WIDE.search(element.get("class"))
    return _HIDING_STYLE.search(element.get("style")) is not None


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
