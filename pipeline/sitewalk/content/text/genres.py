"""What is content depends on the type of page: replies are a forum's, but not an article's."""

import re
from collections import Counter
from collections.abc import Collection

from sitewalk.content.text.element import BLOCKS, HEADINGS, PRICE, Element, words
from sitewalk.content.text.furniture import drop_by_signs
from sitewalk.content.text.metadata import Genre

_COMMENTS = words("comments comment commentlist disqus")
_REVIEWS = _COMMENTS | words("reviews review yotpo jdgm okendo")
_BESIDE_AN_ARTICLE = words(
    "author byline bio meta credit credits date timestamp dateline promo cta tags gallery teaser"
    " subscription disclaimer popular trending"
)
_BESIDE_A_POST = words("signature signatures userinfo reputation likes badges extras rank")
_STATISTIC = re.compile(
    r"(?:(?:posts|threads|messages|reputation|reaction score|likes):? ?[\d.,]+k?"
    r"|[\d.,]+k? (?:posts|reputation|likes?))(?![\w ]{20})|joined:? .{0,20}\d{4}",
    re.I,
)
_PARAGRAPHS = words("p ul ol blockquote pre")
_WHOLE = _PARAGRAPHS | words("dl li")
_LONG_CARD = 400
_SHORT_RUN = 200
_LONG_RUN = 1_000


def content_of(root: Element, genre: Genre, holders: Collection[Element]) -> Element:
    """The part of `root` that a page of this genre is about. `holders` are around its heading."""
    if len(statistics := _member_statistics(root)) > 3:
        root.prune(set(statistics).__contains__)
        genre = "discussion"
    if genre == "discussion":
        _trim_thread(root, holders)
    elif genre == "product":
        _drop_responses(root, _REVIEWS, holders)
        drop_by_signs(root, lambda e: ("cards",) * _is_row_of_cards(e), holders, most=0.3)
        _drop_second_copies(root)
    elif genre:
        _drop_responses(root, _COMMENTS, holders)
        if article := _article(root, genre, holders):
            return article
    return _narrowed(root, holders if genre == "product" else ())


def has_running_text(root: Element) -> bool:
    return 2 * _running_text(root)[root] > root.letters


def _narrowed(root: Element, holders: Collection[Element]) -> Element:
    """The innermost element with nearly all the prose and most of the letters."""
    while root.prose > 300 and root.elements:
        inner = max(root.elements, key=lambda element: element.prose)
        is_most = inner.prose >= 0.9 * root.prose and inner.letters >= 0.7 * root.letters
        leaves_heading = root in holders and inner not in holders
        if not is_most or leaves_heading or not _stands_alone(inner, root):
            break
        root = inner
    return root


def _stands_alone(inner: Element, parent: Element) -> bool:
    """Whether no neighbour is a paragraph, a table, or a section like it."""
    return (
        inner.has_blocks
        and inner.tag not in _WHOLE
        and not any(
            (other.tag in ("p", "pre") and other.prose)
            or (other.tag in ("table", "pre") and not other.is_mostly_links)
            or (other.prose and (other.tag, other.get("class")) == (inner.tag, inner.get("class")))
            or (other.letters < 100 and PRICE.search(other.text()) and not other.linked)
            for other in parent.elements
            if other is not inner
        )
    )


def _article(root: Element, genre: Genre, holders: Collection[Element]) -> Element | None:
    """None for a page that only calls itself an article, as many home pages and lists do."""
    is_dated = genre in ("news", "post")
    if _running_text(root)[root] <= (0.03 if is_dated else 0.4) * root.letters:
        return None
    if is_dated:
        drop_by_signs(
            root,
            lambda e: ("cards",) * _is_row_of_cards(e),
            holders,
            most=0.95 if genre == "news" else 0.3,
        )
    running = _running_text(root)
    while root.elements:
        inner = max(root.elements, key=running.__getitem__)
        if running[inner] <= 0.7 * running[root] or not _stands_alone(inner, root):
            break
        root = inner

    def signs(element: Element) -> Collection[str]:
        is_links = element.linked > 0.7 * element.letters
        if element.tag == "footer" or (is_links and element.tag in ("div", "section", "aside")):
            return (element.tag,)
        if genre == "news" and (
            element.tag in ("aside", "figcaption", "img")
            or "caption" in element.names
            or (is_links and element.tag in ("p", "ul"))
        ):
            return (element.tag,)
        return element.names & _BESIDE_AN_ARTICLE

    if is_dated:
        drop_by_signs(root, signs, holders, most=1 / 3)
    return root


def _running_text(root: Element) -> dict[Element, int]:
    """For each element, the prose in it that stands in runs of paragraphs, and not in snippets."""
    running: dict[Element, int] = {}

    def loose_prose(element: Element) -> int:
        if not element.has_blocks and element is not root:
            running[element] = element.prose if element.prose >= _LONG_RUN else 0
            return element.prose - running[element]
        parts = element.elements
        loose = element.prose - sum(part.prose for part in parts) + sum(map(loose_prose, parts))
        running[element] = sum(running[part] for part in parts)
        is_wrapper = element.tag in _PARAGRAPHS or sum(part.letters > 0 for part in parts) <= 1
        if is_wrapper and element is not root and loose < _LONG_RUN:
            return loose
        running[element] += loose if loose >= _SHORT_RUN else 0
        return 0

    loose_prose(root)
    return Counter(running)


def _is_row_of_cards(element: Element) -> bool:
    """Whether it is three or more short blocks that each lead to another page."""
    if len(element.elements) < 3 or not element.linked or element.tag in ("tbody", "tr", "dl"):
        return False
    cards = [
        card
        for card in element.elements
        if card.has_blocks
        and card.letters < _LONG_CARD
        and 6 * card.linked > card.letters
        and card.has("img", *HEADINGS)
    ]
    return len(cards) >= 3 and sum(card.letters for card in cards) > 0.8 * element.letters


def _drop_responses(root: Element, names: frozenset[str], holders: Collection[Element]) -> None:
    """Readers' comments and reviews come and go, while the page stays the same."""
    responses, waiting = set(), [root]
    while waiting:
        element = waiting.pop()
        if element.tag in BLOCKS and element not in holders and element.names & names:
            responses.add(element)
        else:
            waiting += element.elements
    if sum(response.prose for response in responses) < root.prose or not root.prose:
        root.prune(responses.__contains__)


def _member_statistics(root: Element) -> list[Element]:
    """Such as "Posts: 524" beside a post. They change whenever its writer posts anywhere."""
    short = (
        e for e in root.walk() if 0 < e.letters < 150 and e.tag in ("div", "dd", "dl", "li", "p")
    )
    return [e for e in short if not e.prose or not e.has_blocks if _STATISTIC.match(e.line())]


def _trim_thread(root: Element, holders: Collection[Element]) -> None:
    drop_by_signs(root, lambda e: e.names & _BESIDE_A_POST, holders, most=0.4)
    # Controls such as "Reply" stand under every post, and a writer's name only above some.
    labels = {e: e.line() for e in root.walk() if e.tag == "li" and 0 < e.letters == e.linked < 20}
    counts = Counter(labels.values())
    root.prune(lambda e: e in labels and counts[labels[e]] >= 3)


def _drop_second_copies(root: Element) -> None:
    """A shop often holds its description twice, for wide screens and for narrow ones."""
    first: dict[str, Element] = {}
    root.prune(
        lambda e: (
            e.is_line
            and e.letters > 30
            and e.tag not in ("td", "th", "pre")
            and first.setdefault(e.line(), e) is not e
        )
    )
