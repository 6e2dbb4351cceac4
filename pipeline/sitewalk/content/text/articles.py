"""Finds an article's body: the blocks in which paragraphs follow one another."""

from collections import Counter
from collections.abc import Collection

from sitewalk.content.text import names
from sitewalk.content.text.element import HEADINGS, Element
from sitewalk.content.text.furniture import drop_by_signs
from sitewalk.content.text.metadata import Genre
from sitewalk.content.text.names import words
from sitewalk.content.text.second_opinion import trim_ends

_DATED = ("news", "post", "dated")
_SURE = 0.8
_MOST_BYLINES = 8
_PARAGRAPHS = words("p ul ol blockquote pre")
_SUBHEADINGS = HEADINGS - {"h1"}
_WHOLE = _PARAGRAPHS | words("dl li")
_LONG_CARD = 400
_SHORT_RUN = 200
_LONG_RUN = 1_000
_MOST_OF_IT = 0.7


def is_article(root: Element, genre: Genre) -> bool:
    """Many home pages and lists call themselves articles, and some articles do not."""
    if genre not in _DATED and (root.prose < _LONG_RUN or root.has("pre")):
        return False
    runs = _runs(root)
    if genre in _DATED:
        return runs.total() > 0.03 * root.letters
    longest, *others = [prose for _, prose in runs.most_common(2)] or [0]
    if longest < max(_LONG_RUN, 2 * sum(others), runs.total() / 3):
        return False
    bylines = sum(
        e.tag == "time" or bool(e.names & names.BYLINE) for e in root.marked() if e.letters < 100
    )
    is_declared = genre == "article" and runs.total() > 0.4 * root.letters
    return is_declared or 0 < bylines < _MOST_BYLINES  # A thread or a list has many.


def article_in(root: Element, genre: Genre, holders: Collection[Element]) -> Element:
    drop_cards(root, holders, most=0.95 if genre == "news" else 0.5)
    body = _body(root)
    # In a story, pictures and bare links interrupt the text. In a tutorial they belong to it.
    is_story = genre == "news" or (genre == "post" and not body.has("pre", "table", "math"))

    def signs(element: Element) -> Collection[str]:
        tag, is_links = element.tag, element.linked > _MOST_OF_IT * element.letters
        if tag == "footer" or (is_links and tag in ("div", "section", "aside")):
            return (tag,)
        is_picture = tag in ("figcaption", "img") or "caption" in element.names
        is_pointer = is_links and (tag in ("p", *HEADINGS) or (tag == "ul" and genre == "news"))
        if is_story and (is_picture or is_pointer or tag == "aside"):
            return (tag,)
        return element.names & names.BESIDE_AN_ARTICLE

    drop_by_signs(body, signs, holders, most=1 / 3)
    if genre in _DATED and not body.has("pre", "table", "math"):
        core = _core(body)
        if sum(block.letters for block in core) < _SURE * body.letters:
            trim_ends(body, root, {*holders, *(e for block in core for e in block.blocks())})
    return body


def has_running_text(root: Element) -> bool:
    return 2 * _runs(root).total() > root.letters


def has_own_beside(inner: Element, parent: Element) -> bool:
    return any(other.is_own and other.prose for other in parent.elements if other is not inner)


def drop_cards(root: Element, holders: Collection[Element], most: float) -> None:
    """Rows of teasers for other pages."""
    drop_by_signs(
        root, lambda element: ["cards"] if _is_row_of_cards(element) else [], holders, most
    )


def _runs(root: Element) -> Counter[Element]:
    """Each block that holds a run of paragraphs, with their prose. Snippets count for nothing."""
    runs: Counter[Element] = Counter()
    _loose_prose(root, runs, is_root=True)
    return runs


def _loose_prose(element: Element, runs: Counter[Element], *, is_root: bool = False) -> int:
    """Its prose that is in no run. The runs in it are added to `runs`."""
    if element.tag == "a" and element.is_mostly_links:
        return 0
    parts = element.elements if element.has_blocks else []
    loose = element.prose + sum(_loose_prose(part, runs) - part.prose for part in parts)
    is_wrapper = element.tag in _PARAGRAPHS or sum(part.letters > 0 for part in parts) <= 1
    if is_wrapper and not is_root and loose < _LONG_RUN:
        return loose
    if loose >= _SHORT_RUN:
        runs[element] = loose
    return 0


def _body(root: Element) -> Element:
    """The innermost element with most of the running text, and no part of that beside it."""
    runs = _runs(root)
    totals: Counter[Element] = Counter()
    for element in reversed(list(root.blocks())):
        totals[element] = runs[element] + sum(totals[inner] for inner in element.elements)

    def goes_on_in(other: Element, inner: Element) -> bool:
        if other.is_like(inner):
            is_section = other.letters and any(e.tag in _SUBHEADINGS for e in root.elements)
            return bool(totals[other] or (inner in runs and other.prose) or is_section)
        return inner in runs and (
            other.tag in ("pre", "table") or (other.tag == "p" and other.prose > 0)
        )

    while root.has_blocks:
        inner = max(root.elements, key=totals.__getitem__)
        others = (other for other in root.elements if other is not inner)
        is_most = totals[inner] > _MOST_OF_IT * totals[root] and inner.tag not in _WHOLE
        if not is_most or has_own_beside(inner, root) or any(goes_on_in(e, inner) for e in others):
            break
        root = inner
    return root


def _core(body: Element) -> list[Element]:
    """The longest run's paragraphs, with the headings and lists among them."""
    runs = _runs(body)
    longest = max(runs, key=runs.__getitem__, default=body)
    if not longest.has_blocks:
        return [longest]
    return [e for e in longest.elements if e.tag in _PARAGRAPHS or e.tag in HEADINGS]


def _is_row_of_cards(element: Element) -> bool:
    if len(element.elements) < 3 or not element.linked or element.tag in ("tbody", "tr", "dl"):
        return False
    cards = [
        card.letters
        for card in element.elements
        if card.has_blocks and card.letters < min(_LONG_CARD, 6 * card.linked)
        if card.has("img", *HEADINGS)
    ]
    return len(cards) >= 3 and sum(cards) > 0.8 * element.letters
