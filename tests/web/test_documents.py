"""PDF and plain text files as pages."""

import pytest

from sitewalk.web.documents import reading
from sitewalk.web.documents.formats import format_of
from sitewalk.web.documents.reading import read_document
from sitewalk.web.limits import UnreadableError
from tests.support.pdfs import DAMAGED, ENCRYPTED, SCANNED, pdf
from tests.support.texts import main_text
from tests.support.word_files import DOCX, docx

URL = "https://a.test/files/tide%20tables"


def read(body, content_type):
    page, html, _ = read_document(URL, body, content_type)
    return page.title, main_text(html.decode("utf-8-sig"), URL)


def test_a_pdf_has_its_title_paragraphs_and_bookmarked_headings():
    first = ["1 Tides", "The sea rises twice a day, and the har-", "bour fills up to the café."]
    second = ["Boats leave on the ebb, when there is", "water.", "<b> is no tag here, nor there."]
    body = pdf(first, second, title="Tides & boats", bookmarks=[("Tides", 0)])
    title, text = read(body, "application/pdf")
    assert title == "Tides & boats"
    assert text.split("\n\n") == [
        "# 1 Tides",
        "The sea rises twice a day, and the harbour fills up to the café.",
        "Boats leave on the ebb, when there is water.",
        "\\<b> is no tag here, nor there.",
    ]


@pytest.mark.parametrize(
    ("body", "cause"),
    [(DAMAGED, "damaged"), (b"", "damaged"), (ENCRYPTED, "encrypted"), (SCANNED, "scan")],
    ids=["cut", "empty", "encrypted", "scanned"],
)
def test_a_pdf_that_cannot_be_read_is_named_as_such(body, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(body, "application/pdf")


def test_limits_of_size_and_time(monkeypatch):
    with pytest.raises(UnreadableError, match="larger than 32 MB"):
        read(b" " * (reading.MAX_DOCUMENT_BYTES + 1), "application/pdf")
    monkeypatch.setattr(reading, "MAX_DOCUMENT_SECONDS", 0.001)
    with pytest.raises(UnreadableError, match=r"takes over 0\.001 s"):
        read(pdf(["Slow"]), "application/pdf")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_plain_text_keeps_its_layout_however_it_was_saved(encoding, newline):
    text = "Café\n====\n\nNot found\n<here>\n\n  a   1\n\n  b   2\n".replace("\n", newline)
    assert read(text.encode(encoding), "text/plain") == (
        "Café",
        "# Café\n\nNot found  \n\\<here>\n\n```\n  a   1\n\n  b   2\n```",
    )


def test_a_file_that_opens_with_no_title_is_named_by_its_url():
    assert read(b"word " * 50, "text/plain")[0] == "tide tables"


def test_binary_data_is_no_plain_text():
    with pytest.raises(UnreadableError, match="binary"):
        read(b"\x7fELF\2\1\1\0\0\0", "text/plain")


def test_the_name_decides_only_where_the_server_does_not_say():
    assert format_of("https://a.test/get?id=1", "application/pdf")
    assert format_of("https://a.test/a.PDF", "application/octet-stream")
    assert not format_of("https://a.test/a.zip", "application/octet-stream")
    assert not format_of("https://a.test/a.pdf", "text/html")


def test_a_hyphen_that_belongs_to_its_word_stays():
    lines = [
        "The long wars were all Anglo-",
        "Dutch, and a well-known one was well-",
        "known here.",
    ]
    assert "Anglo-Dutch, and a well-known one was well-known" in read(pdf(lines), "")[1]


@pytest.mark.parametrize(
    "title", ["untitled", "Unbenannt", "Microsoft Word - a.doc", "\\376\\377\\330\\000"]
)
def test_a_title_that_says_nothing_gives_way_to_the_first_heading(title):
    page = b"BT /F 9 Tf 40 800 Td (Page 1 of 1.) Tj /F 20 Tf 0 -40 Td (Harbour dues) Tj"
    page += b" /F 9 Tf 0 -40 Td (They are paid by the ton.) Tj ET"
    assert read(pdf(page, title=title), "application/pdf")[0] == "Harbour dues"


def test_one_bad_page_costs_only_itself():
    body = pdf(["First."], ["Second."], ["Third."]).replace(b"8 0 R 10", b"99 0 R 10")
    page, _, lack = read_document(URL, body)
    assert (page.text, lack) == ("First. Third.", "1 of its 3 pages are scanned or damaged")


def test_a_damaged_word_file_is_named_as_such():
    with pytest.raises(UnreadableError, match="damaged Word file"):
        read(docx("Cut")[:99], DOCX)
