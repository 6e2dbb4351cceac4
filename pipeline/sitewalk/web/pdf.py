"""A PDF's text as HTML, from standard input to standard output.

It runs as a process of its own, since only then can a hostile file be stopped.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from html import escape

import pypdfium2 as pdfium

_REFUSED = 3
"""The exit status after which standard output holds the reason."""
_MAX_MEMORY_BYTES = 1024**3

_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_HYPHEN_AT_LINE_END = "\ufffe"
_FULL_LINE = 0.75


def _html(pdf: pdfium.PdfDocument) -> str:
    outline = _outline(pdf)
    blocks = [block for n, page in enumerate(pdf) for block in _blocks(_lines(page), outline[n])]
    if not blocks:
        _refuse("it is a PDF with no text, such as a scan, which needs OCR")
    title = "".join(filter(str.isprintable, pdf.get_metadata_value("Title")))
    return f"<title>{escape(title)}</title><main>{''.join(blocks)}</main>"


def _outline(pdf: pdfium.PdfDocument) -> dict[int, dict[str, int]]:
    """For each page, the level of each heading that a bookmark names."""
    levels: dict[int, dict[str, int]] = defaultdict(dict)
    for bookmark in pdf.get_toc():
        if target := bookmark.get_dest():
            levels[target.get_index()][_letters(bookmark.get_title())] = min(bookmark.level + 1, 6)
    return levels


def _letters(line: str) -> str:
    """Without the number, which a heading often has and its bookmark has not."""
    return "".join(filter(str.isalpha, line)).casefold() or line


def _lines(page: pdfium.PdfPage) -> list[str]:
    text = page.get_textpage().get_text_range().replace(_HYPHEN_AT_LINE_END, "")
    page.close()
    return [line.strip() for line in text.splitlines() if line.strip()]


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


def _refuse(reason: str) -> None:
    print(reason)
    sys.exit(_REFUSED)


def _main() -> None:
    with suppress(ImportError, ValueError):  # Windows and macOS offer no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    try:
        html = _html(pdfium.PdfDocument(sys.stdin.buffer.read()))
    except pdfium.PdfiumError as error:
        _refuse(f"it is {'an encrypted' if error.err_code in _LOCKED else 'a damaged'} PDF")
    else:
        sys.stdout.buffer.write(html.encode(errors="replace"))


if __name__ == "__main__":
    _main()
