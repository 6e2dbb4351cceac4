"""A PDF's text as HTML."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from statistics import median

import pypdfium2 as pdfium

_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_BROKEN_WORD = re.compile(r"\b(\w*)\ufffe(\w*)")  # PDFium's mark for a hyphen at a line's end.
_WORD = re.compile(r"\w+(?:-\w+)*")
_FULL_LINE = 0.75
_LARGER = 1.2
_MOST_TITLE_CHARS = 200
_FROM_A_PROGRAM = re.compile(r"untitled\W*\w?|Microsoft \w+ - .*|.*\w\.[a-z]{3,4}", re.I)


def as_html(body: bytes) -> tuple[str, str]:
    """With what it lacks. If there is no HTML, that is the reason."""
    try:
        pdf = pdfium.PdfDocument(body)
    except pdfium.PdfiumError as error:
        return "", f"it is {'an encrypted' if error.err_code in _LOCKED else 'a damaged'} PDF"
    pages = [_text(pdf, number) for number in range(len(pdf))]
    texts, unread = [text or "" for text in pages], pages.count(None)
    words = set(_WORD.findall(_BROKEN_WORD.sub(" ", " ".join(texts)).casefold()))
    outline = _outline(pdf)
    heading = _largest_line(pdf)
    if heading and not outline:
        outline[0][_letters(heading)] = 1
    blocks = [
        block for n, text in enumerate(texts) for block in _blocks(_lines(text, words), outline[n])
    ]
    if not blocks:
        return "", "it is a PDF with no text, such as a scan, which needs OCR"
    headings = (re.sub("</?\\w+>", "", block) for block in blocks if re.search(r"<h\d>", block))
    stated = _stated_title(pdf)
    borne_out = "" if _is_stray(stated, words) else stated
    title = escape(borne_out or heading) or next(headings, "") or escape(stated)
    lack = f"{unread:,} of its {len(pages):,} pages are scanned or damaged" if unread else ""
    return f"<title>{title}</title><main>{''.join(blocks)}</main>", lack


def _text(pdf: pdfium.PdfDocument, number: int) -> str | None:
    """None for a page that is damaged, or is only a picture. A blank one lacks nothing."""
    try:
        page = pdf[number]
        text: str = page.get_textpage().get_text_range()
        pictures = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
        is_scan = not any(map(str.isalpha, text)) and next(pictures, None) is not None
    except pdfium.PdfiumError:
        return None
    page.close()
    return None if is_scan else text


def _stated_title(pdf: pdfium.PdfDocument) -> str:
    """Not a file's name, which programs fill in."""
    try:
        title = "".join(filter(str.isprintable, pdf.get_metadata_value("Title"))).strip()
    except (pdfium.PdfiumError, UnicodeError):
        return ""
    return "" if _FROM_A_PROGRAM.fullmatch(title) else title


def _is_stray(title: str, words: set[str]) -> bool:
    """A word or two that the text lacks may be a program's word for "untitled"."""
    own = _WORD.findall(title.casefold())
    return len(own) <= 2 and words.isdisjoint(own) and title.isascii()


def _largest_line(pdf: pdfium.PdfDocument) -> str:
    """On the first page, if its type is clearly larger than the rest."""
    with suppress(pdfium.PdfiumError, ValueError):
        text = pdf[0].get_textpage()
        lines, heights = [], []
        for line in re.finditer(r"\w[^\r\n]+", text.get_text_range()):
            index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text, line.start())
            _, bottom, _, top = text.get_charbox(index, loose=True)
            if any(map(str.isalpha, line[0])):
                lines.append(line[0].strip())
                heights.append(top - bottom)
        if max(heights) >= _LARGER * median([min(heights), *heights]):
            largest = lines[heights.index(max(heights))]
            return largest if len(largest) <= _MOST_TITLE_CHARS and largest.isprintable() else ""
    return ""


def _outline(pdf: pdfium.PdfDocument) -> dict[int, dict[str, int]]:
    """For each page, the level of each heading that a bookmark names."""
    levels: dict[int, dict[str, int]] = defaultdict(dict)
    for bookmark in pdf.get_toc():
        with suppress(pdfium.PdfiumError, UnicodeError):
            if target := bookmark.get_dest():
                name = _letters(bookmark.get_title())
                levels[target.get_index()][name] = min(bookmark.level + 1, 6)
    return levels


def _letters(line: str) -> str:
    """Without the number, which a heading often has and its bookmark has not."""
    return "".join(filter(str.isalpha, line)).casefold() or line


def _lines(text: str, words: set[str]) -> list[str]:
    def mended(broken: re.Match[str]) -> str:
        """A hyphen is the word's own if the rest of the text says so, or a capital follows it."""
        start, end = broken[1].casefold(), broken[2].casefold()
        is_name = broken[2][:1].isupper() and not broken[2].isupper()
        is_compound = f"{start}-{end}" in words or (len(start) > 3 and {start, end} <= words)
        is_kept = (is_name or is_compound or end[:1].isdigit()) and start + end not in words
        return broken[1] + "-" * is_kept + broken[2]

    lines = _BROKEN_WORD.sub(mended, text).replace("\ufffe", "").splitlines()
    return [line.strip() for line in lines if line.strip()]


def _blocks(lines: list[str], headings: dict[str, int]) -> Iterator[str]:
    """A line that stops well short of the others ends its paragraph."""
    width = sorted(map(len, lines))[len(lines) * 3 // 4] if lines else 0
    is_open = False
    for line in lines:
        if level := headings.pop(_letters(line), None):
            yield f"{'</p>' * is_open}<h{level}>{escape(line)}</h{level}>"
            is_open = False
        else:
            yield f"{' ' if is_open else '<p>'}{escape(line)}"
            is_open = len(line) >= _FULL_LINE * width
