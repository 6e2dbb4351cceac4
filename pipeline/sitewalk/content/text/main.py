"""A page's own content as Markdown, with what the page says about itself."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitewalk.content.text.clocks import TextTemplate
from sitewalk.content.text.document import Document
from sitewalk.content.text.element import Element
from sitewalk.content.text.furniture import drop_furniture
from sitewalk.content.text.genres import content_of
from sitewalk.content.text.hidden import Hiding, drop_hidden
from sitewalk.content.text.images import drop_decorative_images
from sitewalk.content.text.markdown import to_document
from sitewalk.content.text.metadata import Declarations, Genre, Metadata
from sitewalk.content.text.own import mark_own_prose, trust_plain_prose
from sitewalk.content.text.reading import parse, read
from sitewalk.content.text.repeats import Repeats
from sitewalk.content.text.selectors import Selectors
from sitewalk.web.urls import try_normalize

_WORD = re.compile(r"\w+")
_LONG_MENU = 10
_MOST_MENUS = 30


class Extracted(NamedTuple):
    document: Document
    metadata: Metadata
    matched: frozenset[str]
    """The selectors that matched something."""

    @property
    def text(self) -> str:
        return self.document.markdown()


def extract(
    markup: str, url: str, template: TextTemplate | None = None, selectors: Selectors | None = None
) -> Extracted:
    selectors = selectors or Selectors()
    tree = parse(markup)
    declared = Declarations(tree)
    metadata = declared.metadata()
    tag = tree.css_first("base[href]")
    base = (tag and try_normalize(tag.attrs.sget("href"), url)) or url
    matched = selectors.matching(tree)
    if (kept := selectors.apply(tree)) is not None:
        hiding = Hiding.of(tree)
        content = Element("body", children=[_chosen(node, hiding) for node in kept])
    elif tree.root and "data-document" in tree.root.attributes:
        content = _visible(tree)
    else:
        content = _content(tree, template, declared.genre(url))
        if not (content.letters or template or selectors.drop):
            content = _visible(parse(markup))  # A lone page that is only a menu.
    return Extracted(to_document(content, base), metadata, matched)


def _without_long_menus(tree: LexborHTMLParser) -> LexborHTMLParser:
    """Only for speed: a manual's menu can be most of its markup, and would be dropped later."""
    for menu in reversed(tree.css("nav, [role=navigation]")[:_MOST_MENUS]):
        links = menu.css("a[href]")
        if len(links) > _LONG_MENU and not menu.css_first("h1, main, [role=main], pre"):
            linked = sum(len(link.text(strip=True)) for link in links)
            if 2 * linked > len(menu.text(strip=True)):
                menu.decompose(recursive=False)
    return tree


def _body(tree: LexborHTMLParser) -> Element:
    return read(tree.body.iter(include_text=True) if tree.body else ())


def _visible(tree: LexborHTMLParser) -> Element:
    hiding = Hiding.of(tree)
    body = _body(tree)
    drop_hidden(body, hiding)
    return body


def _chosen(node: LexborNode, hiding: Hiding) -> Element:
    """It is shown even if it is hidden itself."""
    holder = read([node])
    for element in holder.elements:
        drop_hidden(element, hiding)
    return Element("div", children=holder.children)


def _content(tree: LexborHTMLParser, template: TextTemplate | None, genre: Genre) -> Element:
    hiding = Hiding.of(tree)
    body = _body(_without_long_menus(tree))
    repeats = template and Repeats(body, template)
    drop_hidden(body, hiding)
    if repeats:
        mark_own_prose(body, repeats.drop())
    else:
        trust_plain_prose(body)
    title = tree.css_first("title")
    heading = _heading(body, title.text() if title else "")
    holders = body.around(lambda e: e is heading or (e.is_main and e.letters > 0))
    drop_furniture(body, holders)
    content = content_of(_marked_main(body) or body, genre, holders)
    drop_decorative_images(content, genre)
    if heading and heading not in content.marked() and not _heads_the_site(heading, body):
        return Element("body", children=[heading, content])
    return content


def _heading(body: Element, title: str) -> Element | None:
    """The `h1` that is most like the title. One that is a link is more often the site's name."""
    in_title = set(_WORD.findall(title.lower()))

    def likeness(heading: Element) -> int:
        return len(in_title.intersection(_WORD.findall(heading.text().lower())))

    headings = [e for e in body.marked() if e.tag == "h1" and e.letters]
    return max(
        (h for h in headings if not h.linked or 2 * likeness(h) > len(in_title) > 3),
        key=likeness,
        default=None,
    )


def _heads_the_site(heading: Element, body: Element) -> bool:
    return any(e.tag == "header" and heading in e.marked() for e in body.elements)


def _marked_main(body: Element) -> Element | None:
    """Some templates mark only a banner as main, and put the article after it."""
    main = max((e for e in body.marked() if e.is_main), key=lambda e: e.letters, default=None)
    if main and main.letters and body.prose - main.prose <= max(250, main.letters):
        return main
    return None
