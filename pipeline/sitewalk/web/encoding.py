"""Bytes to text, for pages that declare their encoding rightly, wrongly or not at all."""

import codecs
import re

from w3lib.encoding import read_bom, resolve_encoding

_DECLARATION = re.compile(
    rb"<(?:meta[^<>]{0,300}?charset|\?xml[^<>]{0,100}?encoding)\s*=?[\s\"']*([\w.:-]{2,30})", re.I
)
_HEADER_CHARSET = re.compile(r"charset\s*=[\s\"']*([\w.:-]{2,30})", re.I)
_SERVER_DEFAULT = "cp1252"
# The detector knows many encodings that no web page uses; these are the ones browsers read.
_WEB_ENCODINGS = [
    *("cp1252", "cp932", "euc_jp", "gb18030", "big5hkscs", "cp949", "cp874", "koi8_r", "cp866"),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "iso8859_2"),
]


def decode_html(body: bytes, content_type: str = "") -> str:
    encoding, mark = read_bom(body)
    if encoding and mark:
        return body[len(mark) :].decode(encoding, "replace")
    declared = _declared_encodings(body, content_type)
    if b"\x1b$B" in body and body.isascii():
        return body.decode("iso2022_jp_ext", "replace")
    if b"\0" in body[:4]:
        return body.decode("utf-16-be" if body[0] == 0 else "utf-16-le", "replace")
    # Text in another encoding is almost never valid UTF-8, whatever the page says.
    for encoding in ("utf-8", *declared):
        try:
            return body.decode(encoding)
        except UnicodeError:
            continue
    for encoding in (*declared, "utf-8"):
        text = body.decode(encoding, "replace")
        if _is_mostly_whole(text):
            return text
    return body.decode(detect_encoding(body), "replace")


def _declared_encodings(body: bytes, content_type: str) -> list[str]:
    labels = _HEADER_CHARSET.findall(content_type)[:1]
    labels += [label.decode() for label in _DECLARATION.findall(body[:8192])[:2]]
    names = [name for label in labels if (name := _text_codec(label))]
    # Servers add Latin-1 to anything, so a page's own word comes before it.
    return sorted(names, key=lambda name: name == _SERVER_DEFAULT)


def _text_codec(label: str) -> str | None:
    name = resolve_encoding(label)
    try:
        if name and b"<a \\u0041+AGE->".decode(name) == "<a \\u0041+AGE->":
            return codecs.lookup(name).name
    except (LookupError, UnicodeError):
        pass
    return None


def _is_mostly_whole(text: str) -> bool:
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text.count("\ufffd") <= beyond_ascii / 10


def detect_encoding(body: bytes) -> str:
    from charset_normalizer import from_bytes

    prose = b" ".join(run for run in re.split(rb"[<>\n]", body[:500_000]) if not run.isascii())
    beyond_ascii = re.findall(rb"[\x80-\xff]+", prose)
    letters = len(re.findall(rb"[A-Za-z]", prose))
    # Lone accents among Latin letters are too little for the detector to tell alphabets apart.
    if sum(map(len, beyond_ascii)) < min(1.3 * len(beyond_ascii), letters / 2):
        return _SERVER_DEFAULT
    best = from_bytes(prose, cp_isolation=_WEB_ENCODINGS, preemptive_behaviour=False).best()
    return best.encoding if best else _SERVER_DEFAULT
