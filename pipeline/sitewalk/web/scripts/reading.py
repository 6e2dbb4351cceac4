"""Adds to a page what its scripts would, as far as that takes no browser."""

from collections.abc import Callable

from sitewalk.web.encoding import decode
from sitewalk.web.links import Resolver
from sitewalk.web.page import Page
from sitewalk.web.scripts.buttons import Buttons, may_have_buttons, read_buttons
from sitewalk.web.scripts.data import carried_html
from sitewalk.web.scripts.routes import is_rendered
from sitewalk.web.scripts.scripting import Scripting
from sitewalk.web.scripts.signs import Signs

_CARRIED = b"\n<!-- From the page's data -->"


def read_scripts(
    page: Page, body: bytes, content_type: str, parse: Callable[[bytes], Page]
) -> tuple[Page, bytes, Scripting]:
    """The body gains what the page's data holds, so that every later stage reads that too."""
    encoding, markup = decode(body, content_type)
    signs = Signs(page, markup)
    if is_rendered(body):
        need, layout = None, 0
        if page.wall in (None, "app-shell"):
            page.wall = "app-shell" if signs.is_waiting() else None
    else:
        need, layout = signs.need()
        if need == "text" and signs.is_waiting():
            page.wall = "app-shell"
    if (need or signs.may_be_in_data) and (carried := carried_html(signs.tree, page.text)):
        body += _CARRIED + f"{carried}</html>".encode("ascii", "xmlcharrefreplace")
        wall, page = page.wall, parse(body)
        if "<article>" in carried:
            need = "more" if page.neighbours() else "links"
        else:
            page.wall = wall
    buttons = Buttons({}, 0)
    if may_have_buttons(body, page):
        buttons = read_buttons(signs.tree, Resolver(page.url, signs.tree.css("base"), encoding))
    only_here = {url: label for url, label in buttons.links.items() if url not in page.links}
    page.links |= only_here
    scripting = Scripting(
        need=need, layout=layout, buttons=tuple(only_here), dead_buttons=buttons.dead
    )
    return page, body, scripting


def as_served(body: bytes) -> bytes:
    return body.partition(_CARRIED)[0]
