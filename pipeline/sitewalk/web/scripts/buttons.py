"""Controls that lead to another page by script, and the addresses that their markup gives."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitewalk.web.limits import MAX_LINKS
from sitewalk.web.links import MAX_ANCHOR_CHARS, Resolver
from sitewalk.web.page import Page
from sitewalk.web.urls import looks_like_file, origin

_HOLDERS: tuple[str, ...] = (
    "hx-get",
    "data-hx-get",
    "up-href",
    "ic-get-from",
    "data-href",
    "data-url",
    "data-link",
)
_HOLDERS += ("data-next", "data-next-url", "data-next-page", "data-load-more")
_SELECTOR = ", ".join(
    [
        *(f"[{name}]" for name in _HOLDERS),
        "[onclick], a[href^='javascript:' i], select[onchange] option[value]",
        "turbo-frame[src], include-fragment[src], button[class*=more i], button[id*=more i]",
    ]
)
# A search of the tree costs a tenth of reading a page. These begin with a literal, so are quick.
_CODE = (
    rb"[^<>]{0,300}?(?:location|open\(|PostBack|[mM]ore"
    rb"""|['";](?:\.{0,2}/|\?)\w|\.(?:s?html?|php|aspx?|jsp)\b)"""
)
_TRACES = (
    re.compile(rb"-(?:(?:get|from|href|url|link|next|next-page)=|(?<=load-)more|fra(?:me|gment) )"),
    re.compile(rb"lick=" + _CODE),
    re.compile(rb":(?<=javascript:)" + _CODE),
    re.compile(rb"""value=["']?(?:/|\?|http|[\w/-]+\.[a-z]{3,5}\b)[^<>]*+>[^<>]*+</?option"""),
)
_TO_A_PATH = re.compile(rb"""(?:\.href)? ?= ?'(/[\w/.-]*)'[;"]""")
_SENDS = ("data-method", "data-confirm", "hx-confirm", "data-turbo-method", "up-method")
_QUOTED = re.compile(r"""(["'])([^"'\s<>{}]{1,2000})\1(?!\s*\+)""")
_LEAVES = re.compile(r"location(?:\.href)?\s*=[^=]|location\.(?:assign|replace)\(|\bopen\(")
_AS_A_PAGE = re.compile(r"(?:https?:/|\.\.?)?/[^/]|\?\w+=|[\w./-]+\.(?:[sx]?html?|php|aspx?|jsp)\b")
_TEMPLATE = re.compile(r"[{}<>\s]|%[sd]\b|__\w+__")
_LOADS_MORE = re.compile(r"load[-_]?more", re.I)


class Buttons(NamedTuple):
    links: dict[str, str]
    """Labels by URL, within the page's own origin."""
    dead: int


def may_have_buttons(body: bytes, page: Page) -> bool:
    """A template's button that only repeats one of its links is not worth the search."""
    for found in (found for trace in _TRACES for found in trace.finditer(body)):
        path = _TO_A_PATH.match(body, found.end())
        if not (path and origin(page.url) + path[1].decode() in page.links):
            return True
    return False


def read_buttons(tree: LexborHTMLParser, resolve: Resolver) -> Buttons:
    links: dict[str, str] = {}
    dead, own = 0, origin(resolve.url) + "/"
    for node in tree.css(_SELECTOR)[:MAX_LINKS]:
        attributes = {name: value or "" for name, value in node.attributes.items()}
        href = attributes.get("href", "")
        is_scripted = href.lower().startswith("javascript:")
        code = attributes.get("onclick", "") + (href if is_scripted else "")
        is_link = node.tag == "a" and not is_scripted and resolve(href)
        if is_link or node.tag == "form" or attributes.keys() & _SENDS or "confirm(" in code:
            continue
        if (reference := _address(node, attributes, code)) is None:
            dead += _leads_on(attributes, code)
        elif (url := resolve(reference)) and url.startswith(own) and url != resolve.url:
            is_for_showing = looks_like_file(url) and not code  # Such as a larger image.
            if not is_for_showing:
                links.setdefault(url, " ".join(node.text().split())[:MAX_ANCHOR_CHARS])
    return Buttons(links, dead)


def _address(node: LexborNode, attributes: dict[str, str], code: str) -> str | None:
    names = {"option": ("value",), "turbo-frame": ("src",), "include-fragment": ("src",)}
    for name in names.get(node.tag or "", _HOLDERS):
        value = attributes.get(name, "")
        is_sure = name.endswith("get") or name == "src"
        if value and not _TEMPLATE.search(value) and (is_sure or _AS_A_PAGE.match(value)):
            return value
    leaving = _LEAVES.search(code)
    if leaving and (found := _QUOTED.match(code[leaving.end() - 1 :].lstrip("( "))):
        return found[2]
    if re.search(r"post|submit|cookie|track|push\(|\bga\(|gtag", code, re.I):
        return None  # It reports or sends something, and what it names is no page to visit.
    return next((text for _, text in _QUOTED.findall(code) if _AS_A_PAGE.match(text)), None)


def _leads_on(attributes: dict[str, str], code: str) -> bool:
    names = f"{attributes.get('id', '')} {attributes.get('class', '')} {code}"
    is_outward = "http" in code or "this.href" in code
    is_leaving = _LEAVES.search(code) and re.search("location|window", code) and not is_outward
    return bool(is_leaving or "__doPostBack" in code or _LOADS_MORE.search(names))
