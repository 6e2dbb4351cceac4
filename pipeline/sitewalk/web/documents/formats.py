"""Which kind of document a file is. Servers often do not say, or say wrongly."""

from email.message import Message
from typing import Literal
from urllib.parse import unquote

from sitewalk.web.urls import path_of

Format = Literal["pdf", "word", "text", "other"]
"""`other` is a document that cannot be read, and is named instead."""

UNTOLD_TYPES = frozenset(
    {"", "binary/octet-stream"}
    | {f"application/{name}" for name in ("octet-stream", "binary", "unknown", "download")}
    | {"application/force-download", "application/x-download", "application/octetstream"}
)
_BY_ENDING: dict[str, Format] = {"pdf": "pdf", "docx": "word", "txt": "text", "text": "text"}
_BY_ENDING |= dict.fromkeys(("doc", "odt", "rtf"), "other")
_BY_TYPE: dict[str, Format] = {
    "application/pdf": "pdf",
    "application/x-pdf": "pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "word",
    "application/msword": "other",
    "application/rtf": "other",
    "application/vnd.oasis.opendocument.text": "other",
    "text/plain": "text",
}
ZIP_START = b"PK\x03\x04"


def looks_like_document(url: str) -> bool:
    return _by_name(path_of(url)) is not None


def format_of(
    url: str, media_type: str, disposition: str = "", start: bytes = b""
) -> Format | None:
    """By its first bytes, else its stated type, else its name."""
    if start[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(ZIP_START) and b"word/document.xml" in start:
        return "word"
    if media_type not in UNTOLD_TYPES:
        return _BY_TYPE.get(media_type)
    return _by_name(file_name(url, disposition))


def file_name(url: str, disposition: str) -> str:
    if disposition:
        message = Message()
        message["content-disposition"] = disposition
        if name := message.get_filename():
            return name
    return unquote(path_of(url).rpartition("/")[2])


def _by_name(name: str) -> Format | None:
    return _BY_ENDING.get(name.rpartition(".")[2].lower()) if "." in name else None
