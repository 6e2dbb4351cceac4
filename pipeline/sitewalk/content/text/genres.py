"""What is content depends on the type of page: replies are a forum's, but not an article's."""

import re
from collections import Counter
from collections.abc import Collection

from sitewalk.content.text import names
from sitewalk.content.text.articles import article_in, drop_cards, has_own_beside, is_article
from sitewalk.content.text.element import BLOCKS, HEADINGS, PRICE, Element
from sitewalk.content.text.furniture import drop_by_signs
from sitewalk.content.text.metadata import Genre

_STATISTIC = re.compile(
    r"(?:(?:posts|threads|messages|reputation|reaction score|likes):? ?[\d.,]+k?"
    r"|[\d.,]+k? (?:posts|reputation|likes?))(?![\w ]{20})|joined:? .{0,20}\d{4}",
    re.I,
)


def content_of(root: Element, genre: Genre, holders: Collection[Element]) -> Element:
    """The part of `root` that a page of this genre is about. `holders` are around its heading."""
    if len(statistics := _member_statistics(root)) > 3:
        root.prune(set(statistics).__contains__, blocks=True)
        genre = "discussion"
    if genre == "discussion":
        _trim_thread(root, holders)
    elif genre == "product":
        _drop_responses(root, names.RESPONSES, holders)
        drop_cards(root, holders, most=0.3)
        _drop_second_copies(root)
    elif genre or is_article(root, genre):
        _drop_responses(root, names.COMMENTS, holders)
        if is_article(root, genre):
            return article_in(root, genre, holders)
    return _narrowed(root, holders if genre == "product" else ())


def _narrowed(root: Element, holders: Collection[Element]) -> Element:
    """The innermost element with nearly all the prose and most of the letters."""
    while root.prose > 300 and root.elements:
        inner = max(root.elements, key=lambda element: element.prose)
        is_most = inner.prose >= 0.9 * root.prose and inner.letters >= 0.7 * root.letters
        leaves_heading = root in holders and inner not in holders
        if not is_most or leaves_heading or has_own_beside(inner, root):
            break
        if not _stands_alone(inner, root):
            break
        root = inner
    return root


def _stands_alone(inner: Element, parent: Element) -> bool:
    """Whether no neighbour is a paragraph, a table, or a section like it."""
    return (
        inner.has_blocks
        and inner.tag not in ("p", "ul", "ol", "dl", "li", "blockquote")
        and not any(
            (other.tag in ("p", "pre") and other.prose)
            or (other.tag in ("table", "pre") and not other.is_mostly_links)
            or (
                other.is_like(inner)
                and (
                    other.prose
                    or (inner.get("class") and not other.is_mostly_links and other.letters)
                )
            )
            or (other.tag in HEADINGS and other.tag != "h1")
            or (other.letters < 100 and PRICE.search(other.text()) and not other.linked)
            for other in parent.elements
            if other is not inner
        )
    )


def _drop_responses(root: Element, signs: frozenset[str], holders: Collection[Element]) -> None:
    """Readers' comments and reviews come and go, while the page stays the same."""
    responses, waiting = set(), [root]
    while waiting:
        element = waiting.pop()
        if element.tag in BLOCKS and element not in holders and element.names & signs:
            responses.add(element)
        else:
            waiting += [inner for inner in element.elements if inner.is_marked]
    if sum(response.prose for response in responses) < root.prose or not root.prose:
        root.prune(responses.__contains__)


def _member_statistics(root: Element) -> list[Element]:
    """Such as "Posts: 524" beside a post. They change whenever its writer posts anywhere."""
    short = (e for e in root.blocks() if e.tag in ("div", "dd", "dl", "li") and 0 < e.letters < 150)
    return [element for element in short if _STATISTIC.match(element.line())]


def _trim_thread(root: Element, holders: Collection[Element]) -> None:
    drop_by_signs(root, lambda e: e.names & names.BESIDE_A_POST, holders, most=0.4)
    # Controls such as "Reply" stand under every post, and a writer's name only above some.
    labels = {
        e: e.line() for e in root.blocks() if e.tag == "li" and 0 < e.letters == e.linked < 20
    }
    counts = Counter(labels.values())
    root.prune(lambda e: e in labels and counts[labels[e]] >= 3, blocks=True)


def _drop_second_copies(root: Element) -> None:
    """A shop often holds its description twice, for wide screens and for narrow ones."""
    first: dict[str, Element] = {}
    root.prune(
        lambda e: (
            e.is_line
            and e.letters > 30
            and e.tag not in ("td", "th", "pre")
            and first.setdefault(e.line(), e) is not e
        ),
        blocks=True,
    )
