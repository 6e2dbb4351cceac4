"""The text and links in data that a page carries for its scripts, such as `__NEXT_DATA__`.

Frameworks wrap their data in many ways, and not always as JSON. All of them quote its strings as
JSON does, so only the strings are read, each with the name before it.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape, unescape

from selectolax.lexbor import LexborHTMLParser

_STRING = re.compile(r'(?:"?(\w{1,60}+)"?\s*+:\s*+)?("(?:[^"\\\n]++|\\.)*+")')
_HOLDS_DATA = re.compile(
    r"\s*(?:(?:var|let|const)\s+)?[\w$.\[\]\"']{1,80}"
    r"(?:\s*=\s*(?:[\[{]|JSON\.parse|\(?function\(\w)|\.push\(\[)"
)
_NESTED = re.compile(r'[\[{]\s*"[^"]*"\s*[:,]')
_MARKUP = re.compile(r"</(?:p|div|h\d|li|a|td)>", re.I)
_CODE = re.compile(r"[{};=<>_\\/|]")
_TITLES = re.compile(r"title|head(?:ing|line)|question", re.I)
_ADDRESSES = re.compile(r"\w*(?:url|uri|href|link|path|route)|to|next\w*", re.I)
_FOR_MACHINES = re.compile(r"\w*(?:api|asset|base|endpoint|image|cdn|static|public)\w*", re.I)
_ADDRESS = re.compile(r"(?:https?:/)?/[^\s\[\]{}*<>]*")
_LINK = re.compile(r"""<a\s[^<>]{0,500}?href=(["'])([^"'<>]*)\1""")
_PROSE_BYTES = 50
_LONGEST_APOLOGY = 500
_MOST_DEPTH = 3


def carried_html(tree: LexborHTMLParser, shown: str) -> str:
    """What the data says that the page's text, `shown`, does not. Empty if that is nothing."""
    for node in tree.css("body noscript"):
        if len(" ".join(node.text().split())) > _LONGEST_APOLOGY:  # The page itself, as forums do.
            return f"<article>{_inert(node.inner_html or '')}</article>"
    found = dict.fromkeys(pair for data in _data_in(tree) for pair in _strings(data))
    titles = [text for name, text in found if _TITLES.fullmatch(name)]
    parts: dict[str, None] = {}
    links: dict[str, None] = {}
    has_prose = False
    for name, text in found:
        if _is_address(name, text):
            links[f'<li><a href="{escape(text)}"></a></li>'] = None
        elif not text.strip() or " ".join(text.split()) in shown:
            continue
        elif _TITLES.fullmatch(name):
            tag = "h1" if text == titles[0] else "h2"
            parts[f"<{tag}>{escape(text)}</{tag}>"] = None
        elif _MARKUP.search(text):
            parts[_inert(text)], has_prose = None, True
        elif _is_prose(text):
            paragraphs = re.split(r"\n\s*\n", text)
            parts["".join(f"<p>{escape(each)}</p>" for each in paragraphs)], has_prose = None, True
    article = f"<article>{''.join(parts)}</article>" if has_prose else ""
    return article + (f"<ul>{''.join(links)}</ul>" if links else "")


def addresses_in(data: str) -> Iterator[str]:
    """Those in the JSON with which a server answers a button such as "More"."""
    for name, text in _strings(data):
        if _is_address(name, text):
            yield text
        elif "href" in text:
            yield from (unescape(found[2]) for found in _LINK.finditer(text))


def _is_address(name: str, text: str) -> bool:
    is_named = _ADDRESSES.fullmatch(name) and not _FOR_MACHINES.fullmatch(name)
    return bool(is_named and _ADDRESS.fullmatch(text))


def _data_in(tree: LexborHTMLParser) -> Iterator[str]:
    for script in tree.css("script:not([src])"):
        kind, text = script.attrs.sget("type").lower(), script.text()
        if kind == "application/ld+json":  # The rest of it describes the page.
            yield from (m[0] for m in _STRING.finditer(text) if m[1] == "articleBody")
        elif kind.endswith("json") or (kind != "importmap" and _HOLDS_DATA.match(text)):
            yield text
    for node in tree.css("[data-page^='{'], [data-props^='{']"):
        yield node.attrs.sget("data-page") or node.attrs.sget("data-props")


def _strings(data: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    for name, quoted in _STRING.findall(data):
        with suppress(ValueError):
            text = json.loads(quoted, strict=False)
            if depth < _MOST_DEPTH and _NESTED.search(text[:200]):
                yield from _strings(text, depth + 1)
            else:
                yield name, text


def _is_prose(text: str) -> bool:
    has_words = text.count(" ") >= len(text) / 15 or not text.isascii()
    is_long = len(text.encode(errors="replace")) >= _PROSE_BYTES
    is_code = len(_CODE.findall(text)) > len(text) / 20 or text.count("-") > text.count(" ") > 0
    return is_long and has_words and not is_code


def _inert(markup: str) -> str:
    """With every tag closed, so that one string cannot swallow the next."""
    tree = LexborHTMLParser(markup.encode(errors="replace")[:1_000_000])
    tree.strip_tags(["script", "style", "base", "meta", "plaintext"])
    return (tree.body.inner_html or "") if tree.body else ""
