"""The parts of a page that a site repeats on all its pages."""

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser

from sitewalk.web.links import Resolver


class Template(Struct, frozen=True, kw_only=True, omit_defaults=True):
    site_name: str = ""
    stylesheets: tuple[str, ...] = ()


def read_template(tree: LexborHTMLParser, resolve: Resolver) -> Template:
    name = tree.css_first('meta[property="og:site_name"]')
    return Template(
        site_name=name.attrs.sget("content").strip() if name else "",
        stylesheets=resolve.each(tree.css('link[rel~="stylesheet" i]'), "href"),
    )
