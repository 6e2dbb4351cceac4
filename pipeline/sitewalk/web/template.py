"""The parts of a page that a site repeats on all its pages."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitewalk.web.links import Resolver

MAX_MENU_LINKS = 40
_MAX_NAME_CHARS = 80
_MAX_MENUS = 8
_STYLESHEETS = 'link[rel~="stylesheet" i]'
_MENUS = "nav, header, [role=navigation]"
_OLDER_MENUS = "#header, #nav, #navbar, #menu, #navigation, .navbar, .header, .menu, .nav"
_LOGO_MARK = re.compile("logo|brand|site-?(?:title|name)|home", re.I)
_LOGO_AMONG_FIRST = 10


class Template(Struct, frozen=True, kw_only=True, omit_defaults=True):
    site_name: str = ""
    stylesheets: tuple[str, ...] = ()
    menu: tuple[str, ...] = ()
    """The first links of the header and the navigation."""
    logo_link: str = ""
    """Where the logo or the site's name at the top of the page leads."""
    frames: tuple[str, ...] = ()
    """The pages that a frameset shows."""


def read_template(tree: LexborHTMLParser, resolve: Resolver) -> Template:
    # This runs on every page, so the whole tree is searched only when a short cut finds nothing.
    head = tree.head or tree
    name = head.css_first('meta[property="og:site_name"]')
    menu = dict.fromkeys(islice(_menu_references(tree), MAX_MENU_LINKS))
    return Template(
        site_name=" ".join(name.attrs.sget("content").split())[:_MAX_NAME_CHARS] if name else "",
        stylesheets=resolve.each(head.css(_STYLESHEETS) or tree.css(_STYLESHEETS), "href"),
        menu=tuple(dict.fromkeys(filter(None, map(resolve, menu)))),
        logo_link=_read_logo_link(tree, resolve),
        frames=() if tree.body else resolve.each(tree.tags("frame"), "src"),
    )


def _menu_references(tree: LexborHTMLParser) -> Iterator[str]:
    seen = set()
    for block in (tree.css(_MENUS) or tree.css(_OLDER_MENUS))[:_MAX_MENUS]:
        for link in block.css("a"):
            reference = link.attrs.get("href")
            if reference and reference[0] != "#" and reference not in seen:
                seen.add(reference)
                yield reference


def _read_logo_link(tree: LexborHTMLParser, resolve: Resolver) -> str:
    for link in tree.tags("a")[:_LOGO_AMONG_FIRST]:
        if _is_logo(link) and (url := resolve(link.attrs.get("href"))):
            return url
    return ""


def _is_logo(link: LexborNode) -> bool:
    attributes, parent = link.attributes, link.parent
    marks = [attributes.get("class"), attributes.get("id"), attributes.get("rel")]
    if parent and parent.tag != "body":
        marks += [parent.attrs.get("class"), parent.id]
    image = next(link.iter(), None)
    if image and image.tag == "img":
        marks += [image.attrs.get("class"), image.attrs.sget("src").rpartition("/")[2][:80]]
    return _LOGO_MARK.search(" ".join(filter(None, marks))) is not None
