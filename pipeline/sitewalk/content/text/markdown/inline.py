"""A line of Markdown. Only what would be taken for markup is escaped, so words stay searchable."""

import re
from unicodedata import category

from sitewalk.content.plain import without_controls
from sitewalk.content.text.document import as_paragraph
from sitewalk.content.text.element import BLOCKS, Element
from sitewalk.content.text.markdown.lists import labelled_items
from sitewalk.content.text.targets import Targets
from sitewalk.web.images import image_addresses

# Whether a delimiter works depends on its neighbours, so noncharacters stand for them until the
# line is whole.
_STRONG, _EMPHASIS, _STRUCK, _CODE = "\ufdd0\ufdd1", "\ufdd2\ufdd3", "\ufdd4\ufdd5", "\ufdd6\ufdd7"
_BREAK, _LINK = "\ufdd8", "\ufdd9"
_DELIMITERS = {_STRONG: "**", _EMPHASIS: "*", _STRUCK: "~~"}
_STYLE_MARKS = "".join(_DELIMITERS)
_STYLES = {"b": _STRONG, "strong": _STRONG, "i": _EMPHASIS, "em": _EMPHASIS}
_STYLES |= {"del": _STRUCK, "s": _STRUCK, "strike": _STRUCK}
_OPENED_BY = {style[0]: style for style in _DELIMITERS}
_STYLE_MARK = re.compile(f"[{_STYLE_MARKS}]")
_SAME_STYLE_TWICE = re.compile("|".join(pair[::-1] for pair in _DELIMITERS))
_IN_CODE = re.compile("{0}([^{1}]*+){1}".format(*_CODE))
_CODE_TAGS = ("code", "kbd", "samp", "tt")
_SCRIPTS = {"sup": "^", "sub": "_"}

_NOT_TEXT = re.compile("[\xad\ufdd0-\ufdd9]")
_MAY_BE_SPECIAL = re.compile(r"[\\`*\[\]<&_~]")
_SPECIAL = re.compile(
    r"[\\`*\[\]]|<(?=\S|$)|&(?=#?\w*(?:;|$))|(?<![^\W_])_|_(?![^\W_])|(?<!\s)~|~(?!\s)"
)
_PERMALINKS = ("#", "¶", "§", "🔗", "\u200b")
_WHOLE_PRICE = re.compile(r"[$€£] ?[\d,]+$")


def as_markdown(text: str) -> str:
    """One line of plain text, safe to stand anywhere in Markdown."""
    return as_paragraph(" ".join(_escaped(text).split()))


def clean(text: str) -> str:
    if text.isprintable() or text.replace("\n", "").replace("\xa0", "").isprintable():
        return text
    return _NOT_TEXT.sub("", without_controls(text))


class InlineWriter:
    def __init__(self, base: str) -> None:
        self._targets = Targets(base)
        self._open: list[str] = []
        self._latest = ""
        self._link: str | None = None
        """The target of a link around several blocks, until the first has taken it."""

    def lines(self, element: Element) -> list[str]:
        """The content of `element`, parted where it has a `br`."""
        text = self._inner(element)
        if self._link and text.strip(f" \n\t{_BREAK}"):
            text, self._link = _around(text, _LINK, f"]({self._link})"), None
        text = " ".join(text.split())
        if not text.isascii():
            text = _with_delimiters(text)
        return [line.strip() for line in text.split(_BREAK)] if _BREAK in text else [text]

    def line(self, element: Element) -> str:
        return " ".join(filter(None, self.lines(element)))

    def link_next_line(self, link: Element | None) -> None:
        self._link = self._targets.of_link(link.get("href")) if link else None

    def _inner(self, element: Element) -> str:
        parts, text = [], ""
        for child in element.children:
            if isinstance(child, str):
                text += child
                continue
            if text:
                parts.append(_escaped(text))
                self._latest, text = text, ""
            parts.append(self._element(child))
        if text:
            parts.append(_escaped(text))
            self._latest = text
        return "".join(parts)

    def _element(self, element: Element) -> str:
        tag = element.tag
        if tag == "span":
            return self._inner(element)
        if tag == "a":
            return self._anchor(element)
        if tag in _CODE_TAGS and not (element.elements and element.has("br", "a", *BLOCKS)):
            return _around(clean(element.text()), *_CODE)
        if (style := _STYLES.get(tag)) and style not in self._open and not element.has_blocks:
            return _around(self._within(style, element), *style)
        if tag == "br":
            return _BREAK
        if tag == "img":
            return self._image(element)
        if tag == "math":
            tex = re.sub(r"<(?=\S)|\](?=[(\[:])", r"\g<0> ", clean(element.text()))
            return f"${tex}$".replace("`", "'")
        if tag in _SCRIPTS and element.letters:
            return self._script(element)
        if tag in ("ul", "ol") and element.has_blocks:  # In a cell, which has only one line.
            items = labelled_items(element)
            return "".join(f" {label or '•'} {self._inner(item)} " for label, item in items)
        inner = self._inner(element)
        return f" {inner} " if tag in BLOCKS or tag in ("button", "label") else inner

    def _within(self, what: str, element: Element) -> str:
        self._open.append(what)
        inner = self._inner(element)
        self._open.pop()
        return inner

    def _anchor(self, element: Element) -> str:
        reference = element.get("href")
        if "#" in reference and element.letters < 5 and element.line() in _PERMALINKS:
            return ""
        target = self._targets.of_link(clean(reference))
        if target is None or self._link or _LINK in self._open:
            return self._inner(element)
        return _around(self._within(_LINK, element), _LINK, f"]({target})")

    def _image(self, element: Element) -> str:
        alt = as_markdown(re.sub(r"[\\\[\]<>`*]+", " ", element.get("alt")))
        sources = map(self._targets.of_image, image_addresses("img", element.attrs))
        source = next(filter(None, sources), None) if alt else None
        return f"![{alt}]({source})" if source else alt and f" {alt} "

    def _script(self, element: Element) -> str:
        text = element.text().strip()
        is_set_apart = element.linked and not text[:1].isalnum()  # As the footnote "[1]" is.
        if is_set_apart or text in ("st", "nd", "rd", "th") or not any(map(str.isalnum, text)):
            return self._inner(element)
        may_be_cents = len(text) == 2 and text.isdecimal() and not element.linked
        if may_be_cents and _WHOLE_PRICE.search(self._latest[-12:]):
            return f".{text}"
        follows_a_word = self._latest[-1:].isalnum()
        inner = self._inner(element).strip()
        inner = inner if re.fullmatch(r"[-−+]?\d+|\w", text) else f"({inner})"
        sign = _SCRIPTS[element.tag]
        return (sign if sign == "^" or follows_a_word else "\\_") + inner


def _escaped(text: str) -> str:
    text = clean(text)
    return _SPECIAL.sub(r"\\\g<0>", text) if _MAY_BE_SPECIAL.search(text) else text


def _around(text: str, start: str, end: str) -> str:
    """With white space and breaks at the ends left outside."""
    core = text.replace(_BREAK, " ")
    left, right = len(core) - len(core.lstrip()), len(core.rstrip())
    return f"{text[:left]}{start}{text[left:right]}{end}{text[right:]}" if right else text


def _with_delimiters(line: str) -> str:
    if _STRONG[0] in line or _EMPHASIS[0] in line or _STRUCK[0] in line:
        line = _with_styles(_SAME_STYLE_TWICE.sub("", line))
    if _CODE[0] in line:
        line = line.replace(_CODE[::-1], "")  # Their backticks would run together.
        if "`" in line:
            line = _IN_CODE.sub(lambda found: _code_span(found[1]), line)
        else:
            line = line.replace(_CODE[0], "`").replace(_CODE[1], "`")
    return line.replace(f"!{_LINK}", "\\![").replace(_LINK, "[")


def _code_span(code: str) -> str:
    ticks = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
    pad = " " if "`" in (code[0], code[-1]) else ""
    return f"{ticks}{pad}{code}{pad}{ticks}"


def _with_styles(line: str) -> str:
    """A style that Markdown cannot express where it stands is left out, and its words stay."""
    written: dict[int, str] = {}

    def delimiter(found: re.Match[str]) -> str:
        if (start := found.start()) not in written:
            style = _OPENED_BY[found[0]]
            end = line.index(style[1], start)
            works = _flanks(line, start, -1) and _flanks(line, end, 1)
            written[start] = written[end] = _DELIMITERS[style] if works else ""
        return written[start]

    return _STYLE_MARK.sub(delimiter, line)


def _flanks(line: str, at: int, outward: int) -> bool:
    """CommonMark's rule for a delimiter, made stricter where it has another beside it."""
    outer = at + outward
    while 0 <= outer < len(line) and line[outer] in _STYLE_MARKS:
        outer += outward
    outside = line[outer] if 0 <= outer < len(line) else " "
    if outside in (" ", _BREAK):
        return True
    inside = line[at - outward]
    if outer != at + outward or inside in _STYLE_MARKS:
        return _is_punctuation(outside) and line[at - 2 * outward].isalnum()
    return _is_punctuation(outside) or category(inside)[0] in "LNM"


def _is_punctuation(letter: str) -> bool:
    """In every version of the specification."""
    is_ascii_mark = letter.isascii() and not letter.isalnum() and letter != "~"
    return is_ascii_mark or category(letter)[0] == "P" or letter in (*_CODE, _LINK)
