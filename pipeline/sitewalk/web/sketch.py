"""A page's writing in a few hundred bytes, enough to tell what it shares with other pages."""

import re
import string
from zlib import crc32

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitewalk.web.links import Resolver

SKETCH_SIZE = 192
_RUN = 4
_MOST_WORDS = 2_000
_PROSE_CHARS = 40
_MOST_HEADLINES = 120
_NOT_WRITING = ["nav", "select", "button", "textarea", "label"]
_HEADLINES = "h2 a[href], h3 a[href], h4 a[href], article h1 a[href], a[href] > :is(h2, h3, h4)"
_FIELDS = "textarea, input:is(:not([type]), [type=text i], [type=email i], [type=password i])"
_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
# These scripts put no spaces between words, and two characters make about one.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff]{1,2}")
_PLAIN_SENTENCE = re.compile(r" [a-z]+,? [A-Za-z]+,? [A-Za-z]")  # Many times as quick.
_SENTENCE = re.compile(r"(?:[^\W\d_]{2,}\W{1,3}(?:\w\W)?){4}|[^\W\d_a-zA-Z]{12}")


class Runs(Struct, frozen=True, array_like=True):
    """The lowest hashes of a text's runs of words. Texts that share runs share hashes."""

    words: int = 0
    hashes: bytes = b""
    """Four bytes each, little-endian and in rising order."""


class Sketch(Struct, frozen=True, kw_only=True, omit_defaults=True):
    writing: Runs = Runs()
    """All its text but that of links, menus and controls."""
    prose: Runs = Runs()
    """The part of that which is in sentences, and not in labels, dates and cells."""
    teasers: tuple[str, ...] = ()
    """Where the headlines of a list of stories lead."""
    teaser_share: float = 0.0
    """How much of its text stands under those headlines."""
    fields: int = 0
    """Text fields in forms that send something."""
    typed_words: int = 0
    """The words that stand in them already."""


def read_sketch(tree: LexborHTMLParser, resolve: Resolver) -> Sketch:
    """This takes the tree apart, so it comes last."""
    if (body := tree.body) is None:
        return Sketch()
    fields = [field for form in body.css('form[method="post" i]') for field in form.css(_FIELDS)]
    typed_words = sum(len(area.text().split()) for area in body.css("textarea")[:20])
    teasers = _teasers(body, resolve)
    tree.strip_tags(_NOT_WRITING)
    for link in body.css("a[href]"):
        link.decompose(recursive=False)
    text = body.text(separator="\n", strip=True)
    teaser_chars = sum(len(block.text(separator="\n", strip=True)) for block in teasers.values())
    lines = text[: 12 * _MOST_WORDS].split("\n")
    prose = [line for line in lines if 2 * len(line) >= _PROSE_CHARS and _is_prose(line)]
    return Sketch(
        writing=_runs(" ".join(lines)),
        prose=_runs(" ".join(prose)),
        teasers=tuple(teasers),
        teaser_share=round(min(1, teaser_chars / len(text)), 2) if text else 0.0,
        fields=len(fields),
        typed_words=typed_words,
    )


def _is_prose(line: str) -> bool:
    if line.isascii():
        return len(line) >= _PROSE_CHARS and _PLAIN_SENTENCE.search(line, 0, 200) is not None
    return _SENTENCE.search(line, 0, 200) is not None


def _runs(text: str) -> Runs:
    import numpy as np

    if not text.isascii():
        text = _UNSPACED.sub(r" \g<0> ", text)
    words = text.lower().encode(errors="replace").translate(_PUNCTUATION).split()[:_MOST_WORDS]
    if not words:
        return Runs()
    codes = np.fromiter(map(crc32, words), np.uint32, len(words))
    count = max(1, len(words) - _RUN + 1)
    hashes = np.zeros(count, np.uint32)
    for offset in range(min(_RUN, len(words))):
        hashes = (hashes ^ (hashes >> 15) ^ codes[offset : offset + count]) * np.uint32(0x9E3779B1)
    hashes.sort()
    distinct = hashes[np.concatenate(([True], hashes[1:] != hashes[:-1]))]
    return Runs(len(words), distinct[:SKETCH_SIZE].astype("<u4").tobytes())


def _teasers(body: LexborNode, resolve: Resolver) -> dict[str, LexborNode]:
    """The block around each heading that is all a link to another page."""
    headlines: dict[str, LexborNode] = {}
    for node in body.css(_HEADLINES)[:_MOST_HEADLINES]:
        link = node if node.tag == "a" else node.parent
        reference = link.attrs.sget("href") if link else "#"
        url = None if "#" in reference else resolve(reference)  # A post's own anchor.
        is_whole = node.parent and 2 * len(node.text().strip()) > len(node.parent.text().strip())
        if url and url != resolve.url and (is_whole or node.tag != "a"):
            headlines.setdefault(url, node)
    lineages = {url: _lineage(node) for url, node in headlines.items()}
    holding: dict[int, int] = {}
    for lineage in lineages.values():
        for node in lineage:
            holding[node.mem_id] = holding.get(node.mem_id, 0) + 1
    blocks = {}
    for url, lineage in lineages.items():
        alone = [node for node in lineage if holding[node.mem_id] == 1]
        article = next((node for node in alone if node.tag == "article"), None)
        if block := article or (alone[-1] if 0 < len(alone) < len(lineage) else None):
            blocks[url] = block
    return blocks


def _lineage(node: LexborNode) -> list[LexborNode]:
    """A teaser is a shallow block, so a few ancestors are enough."""
    lineage = [node]
    while len(lineage) < 9 and (parent := lineage[-1].parent):
        lineage.append(parent)
    return lineage
