"""The section of a page that names none itself: its first directory below the home page."""

from collections import Counter
from urllib.parse import unquote

from sitewalk.content.plain import plain_line
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import place


def directory_names(view: SiteView) -> dict[str, str]:
    """By URL. A year is no section, nor is a directory of one page."""
    top = place(view.home).partition("?")[0].rpartition("/")[0] + "/"
    host = top.partition("/")[0] + "/"
    names = {}
    for url in (page.url for page in view.decisions.values() if page.in_site):
        name, slash, _ = (
            place(url).partition("?")[0].removeprefix(top).removeprefix(host).partition("/")
        )
        if slash and not name.isdecimal() and not name.endswith(".php"):
            names[url] = plain_line(unquote(name))
    sizes = Counter(names.values())
    return {url: name for url, name in names.items() if sizes[name] > 1}
