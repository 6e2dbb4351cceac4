"""The parts of a page that a site repeats on all its pages."""

from itertools import islice

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitewalk.web.links import Resolver

MAX_MENU_LINKS = 40
_MAX_NAME_CHARS = 80
_MENUS = (
    "nav, header, [role=navigation], [role=banner], #header, #nav, #navbar, #menu, #navigation,"
    " .navbar, .header, .menu, .nav"
)
_LOGO_MARKS = ("logo", "brand", "site-title", "site-name", "sitename", "home")
_LOGO_AMONG_FIRST = 12


class Template(Struct, frozen=True, kw_only=True, omit_defaults=True):
    site_name: str = ""
    stylesheets: tuple[str, ...] = ()
    menu: tuple[str, ...] = ()
    """The first links of the header and the navigation."""
    logo_link: str = ""
    """Where the logo or the site's name at the top of the page leads."""


def read_template(tree: LexborHTMLParser, resolve: Resolver) -> Template:
    name = tree.css_first('meta[property="og:site_name"]')
    return Template(
        site_name=" ".join(name.attrs.sget("content").split())[:_MAX_NAME_CHARS] if name else "",
        stylesheets=resolve.each(tree.css('link[rel~="stylesheet" i]'), "href"),
        menu=_read_menu(tree, resolve),
        logo_link=_read_logo_link(tree, resolve),
    )


def _read_menu(tree: LexborHTMLParser, resolve: Resolver) -> tuple[str, ...]:
    menu: dict[str, None] = {}
    for block in tree.css(_MENUS)[:8]:
        menu |= dict.fromkeys(resolve.each(block.css("a[href]")[:MAX_MENU_LINKS], "href"))
        if len(menu) >= MAX_MENU_LINKS:
            break
    return tuple(islice(menu, MAX_MENU_LINKS))


def _read_logo_link(tree: LexborHTMLParser, resolve: Resolver) -> str:
    for link in tree.css("a[href]")[:_LOGO_AMONG_FIRST]:
        if any(map(_is_marked_as_logo, (link, link.parent, link.css_first("img")))):
            return resolve(link.attrs.get("href")) or ""
    return ""


def _is_marked_as_logo(node: LexborNode | None) -> bool:
    if node is None or node.tag == "body":
        return False
    marks = " ".join(node.attrs.sget(name) for name in ("class", "id", "rel", "src")).lower()
    return any(mark in marks for mark in _LOGO_MARKS)
