"""Elements to Markdown. The library writes it from tidied HTML, and the page's text stays text."""

import re
from html import escape
from urllib.parse import quote

from html_to_markdown import ConversionOptions, PreprocessingOptions, convert

from sitewalk.content.plain import without_controls
from sitewalk.content.text.element import BLOCKS, HEADINGS, Element
from sitewalk.content.text.tables import grid
from sitewalk.web.urls import try_normalize

_OPTIONS = ConversionOptions(
    bullets="-",
    autolinks=False,
    compact_tables=True,
    extract_metadata=False,
    preprocessing=PreprocessingOptions(enabled=False),
)
# The library escapes either too little to be safe or every "-" and "_", which spoils words for a
# search. So we choose, and noncharacters stand for what it would escape again.
_BACKSLASH = "\ufdd0"
_STAND_INS = {"\\": _BACKSLASH, "[": "\ufdd1", "]": "\ufdd2", "*": "\ufdd3"}
_HIDE = str.maketrans(_STAND_INS)
_NOT_TEXT = re.compile("[\xad\ufdd0-\ufdd3]")
_SPECIAL = re.compile(r"[\\`*\[\]]|<(?=\S|$)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|~(?=~)")
_STARTS_A_BLOCK = re.compile(r"^ ?(?:\d+(?=[.)](?: |$))|(?=[#>=~|+:-]))")
_SPACES = re.compile(r"\s+")
# Not `tokenizer`, nor the French `annonce`.
_PER_VISIT = re.compile(
    r"(?<=[?&])[\w-]*(?:token(?!i[sz])|(?<!an)nonce|sectok|csrf|sesskey)[\w-]*=[^&]*&?", re.I
)
# The backticks of two spans would run together, and let their text out as markup.
_BETWEEN_CODE = re.compile(r"</code>(?:</(b|i|del)><\1>)?<code>")
_EMPHASIS = {"b": "b", "strong": "b", "i": "i", "em": "i", "del": "del", "s": "del"}
_CODE = ("code", "kbd", "samp", "tt")
_SCRIPTS = {"sup": "^", "sub": "_"}
_PERMALINKS = ("#", "¶", "§", "🔗", "\u200b")
_WHOLE_PRICE = re.compile(r"[$€£] ?[\d,]+$")
_MOST_INDENTS = 8
_LONGEST_HEADING = 400


def to_markdown(root: Element, base: str) -> str:
    html = _Tidier(base).html(root).replace("!<a ", f"{_BACKSLASH}!<a ")  # It would be an image.
    markdown = convert(_BETWEEN_CODE.sub("", html), _OPTIONS).content or ""
    for character, stand_in in _STAND_INS.items():
        markdown = markdown.replace(stand_in, character)
    return markdown.strip()


def as_markdown(text: str) -> str:
    """One line of plain text, safe to stand anywhere in Markdown."""
    return to_markdown(Element("p", children=[text]), "")


def link_target(url: str) -> str:
    return quote(url, safe="%/:?#[]@!$&'*+,;=")


class _Tidier:
    """Writes elements as the few plain tags that have a form in Markdown."""

    def __init__(self, base: str) -> None:
        self._base = base
        self._open: list[str] = []
        self._starts_line = True
        self._latest = ""
        self._link: str | None = None
        """The target of a link around several blocks, until the first has taken it."""

    def html(self, element: Element) -> str:
        tag = element.tag
        if tag in BLOCKS or tag == "br":
            self._starts_line = True
            html = self._block(element)
            self._starts_line = True
            return html
        if tag == "img":
            return self._image(element)
        if tag == "math":
            return self._formula(element)
        if tag == "a":
            return self._anchor(element)
        if tag in _CODE and element.letters and not (element.has_blocks or element.has("br", "a")):
            return self._code(element)
        if tag in _SCRIPTS and element.letters:
            return self._script(element)
        if tag in _EMPHASIS and _EMPHASIS[tag] not in self._open and not element.has_blocks:
            return self._within(_EMPHASIS[tag], element)
        inner = self._inner(element)
        return f" {inner} " if tag in ("button", "label") else inner

    def _block(self, element: Element) -> str:
        tag = element.tag
        if "td" in self._open or not HEADINGS.isdisjoint(self._open):
            return f" {self._inner(element)} "
        if tag == "br":
            return "<br>"
        if tag == "pre":
            code = escape(_clean(element.text()[1:-1]))
            language = f' class="language-{element.get("lang")}"' if element.get("lang") else ""
            return f"<pre><code{language}>{code}</code></pre>" if code.strip() else ""
        if tag == "table" and (rows := grid(element)):
            return self._table(element, rows)
        if (
            tag in HEADINGS
            and element.letters
            and element.letters < _LONGEST_HEADING
            and not element.has("pre")
        ):
            self._starts_line = False
            return self._within(tag, element)
        if len(self._open) < _MOST_INDENTS:
            if tag in ("ul", "ol"):
                return self._list(element)
            if tag == "blockquote":
                return self._within(tag, element)
        return f"<div>{self._inner(element)}</div>"

    def _inner(self, element: Element) -> str:
        if self._link and (element.letters or element.tag == "a") and not element.has_blocks:
            target, self._link = self._link, None
            return self._within("a", element, f' href="{target}"')
        parts = [self._text(c) if isinstance(c, str) else self.html(c) for c in element.children]
        return "".join(parts)

    def _within(self, tag: str, element: Element, attributes: str = "") -> str:
        self._open.append(tag)
        inner = self._inner(element)
        self._open.pop()
        is_blank = not inner.replace("<br>", "").strip()
        return inner if is_blank else f"<{tag}{attributes}>{inner}</{tag}>"

    def _text(self, text: str) -> str:
        if not text or text.isspace():
            return text and " "
        text = self._latest = _SPACES.sub(" ", _clean(text))
        text, specials = _SPECIAL.subn(r"\\\g<0>", text)
        text = text.translate(_HIDE) if specials else text
        if self._starts_line and "td" not in self._open:
            text = _STARTS_A_BLOCK.sub(r"\g<0>" + _BACKSLASH, text)
        self._starts_line = False
        return escape(text, quote=False)

    def _code(self, element: Element) -> str:
        self._starts_line = False
        return f"<code>{escape(_SPACES.sub(' ', _clean(element.text())))}</code>"

    def _formula(self, element: Element) -> str:
        self._starts_line = False
        tex = re.sub(r"<(?=\S)|\](?=[(\[:])", r"\g<0> ", _clean(element.text()))
        return escape(f"${tex}$".translate(_HIDE).replace("`", "'"))

    def _script(self, element: Element) -> str:
        text = element.text().strip()
        is_set_apart = element.linked and not text[:1].isalnum()  # As the footnote "[1]" is.
        if is_set_apart or text in ("st", "nd", "rd", "th") or not any(map(str.isalnum, text)):
            return self._inner(element)
        may_be_cents = len(text) == 2 and text.isdecimal() and not element.linked
        if may_be_cents and _WHOLE_PRICE.search(self._latest[-12:]):
            return f".{text}"
        self._starts_line = False
        inner = self._inner(element).strip()
        is_one_term = re.fullmatch(r"[-−+]?\d+|\w", text)
        return _SCRIPTS[element.tag] + (inner if is_one_term else f"({inner})")

    def _image(self, element: Element) -> str:
        alt = re.sub(r"[\s\\\[\]<>`*]+", " ", _clean(element.get("alt"))).strip()
        source = self._target(element.get("data-src") or element.get("src"))
        if alt and source:
            self._starts_line = False
            return f'<img src="{source}" alt="{escape(alt)}">'
        return self._text(alt)

    def _anchor(self, element: Element) -> str:
        reference = element.get("href")
        if "#" in reference and element.letters < 5 and element.line() in _PERMALINKS:
            return ""
        target = self._target(reference)
        if target is None or "a" in self._open:
            return self._inner(element)
        self._link = target
        inner = self._inner(element)
        self._link = None
        return inner

    def _list(self, element: Element) -> str:
        start = element.get("start")
        first = f' start="{int(start)}"' if start.isdecimal() and len(start) < 9 else ""
        self._open.append("li")
        items = []
        for item in element.elements if element.has_blocks else [element]:
            self._starts_line = True
            if item.letters or item.has("img"):
                is_item = item.tag == "li" or item is element
                inner = self._inner(item) if is_item else self.html(item)
                items.append(f"<li>{_tight(inner)}</li>")
        self._open.pop()
        return f"<{element.tag}{first}>{''.join(items)}</{element.tag}>"

    def _table(self, table: Element, rows: list[list[Element]]) -> str:
        html = "".join(self.html(part) for part in table.elements if part.tag == "caption")
        self._open.append("td")
        lines = [
            "".join(f"<{tag}>{self._inner(cell)}</{tag}>" for cell in row)
            for tag, row in zip(["th"] + ["td"] * len(rows), rows, strict=False)
        ]
        self._open.pop()
        return f"{html}<table><tr>{'</tr><tr>'.join(lines)}</tr></table>" if table.letters else ""

    def _target(self, reference: str) -> str | None:
        """Absolute, and without what differs at each visit."""
        reference, mark, fragment = reference.strip().partition("#")
        if reference.startswith("mailto:"):
            url: str | None = _clean(reference)
        elif url := reference and try_normalize(reference, self._base):
            url = _PER_VISIT.sub("", url).rstrip("?&")
        if not url:
            return None
        return escape(link_target(url + mark + _clean(fragment)))


def _tight(item: str) -> str:
    """An item's own line needs no blank line before the list under it."""
    return re.sub(r"^\s*<div>((?:(?!</?div>).)*)</div>(?=\s*(?:<[uo]l|$))", r"\1", item, count=1)


def _clean(text: str) -> str:
    return (
        text if text.isascii() and text.isprintable() else _NOT_TEXT.sub("", without_controls(text))
    )
