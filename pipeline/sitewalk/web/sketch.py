"""A page's writing in a few hundred bytes, enough to tell what it shares with other pages."""

import re
import string
from zlib import crc32

from msgspec import Struct
from selectolax.lexbor import LexborNode

from sitewalk.web.elements import CONTROLS, Elements
from sitewalk.web.links import Resolver

SKETCH_SIZE = 192
_RUN = 4
_MIX = 0x9E3779B1
_MOST_WORDS = 2_000
_PROSE_CHARS = 40
_SHORTEST_PROSE = _PROSE_CHARS // 2  # In scripts that say more with a letter.
_MOST_HEADLINES = 120
_HEADLINES = "h2 a[href], h3 a[href], h4 a[href], article h1 a[href], a[href] > :is(h2, h3, h4)"
_FIELDS = "textarea, input:is(:not([type]), [type=text i], [type=email i], [type=password i])"
_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
# These scripts put no spaces between words, and two characters make about one.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff]{1,2}")
_UNSPACED_LEADS = b"\xe0\xe3\xe4\xe5\xe6\xe7\xe8\xe9"  # Their first bytes in UTF-8.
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


def read_sketch(elements: Elements, resolve: Resolver) -> Sketch:
    """This takes the tree apart, so it comes last."""
    if (body := elements.tree.body) is None:
        return Sketch()
    forms = body.css('form[method="post" i]') if elements.named("form") else []
    areas = body.css("textarea")[:20] if elements.named("textarea") else []
    fields = sum(len(form.css(_FIELDS)) for form in forms)
    typed_words = sum(len(area.text().split()) for area in areas)
    teasers = _teasers(body, resolve)
    elements.remove(*CONTROLS)
    for link in body.css("a[href]"):
        link.decompose(recursive=False)
    text = body.text(separator="\n", strip=True)
    teaser_chars = sum(len(block.text(separator="\n", strip=True)) for block in teasers.values())
    text, chars = text[: 12 * _MOST_WORDS], len(text)
    prose = (line for line in text.split("\n") if len(line) >= _SHORTEST_PROSE and _is_prose(line))
    return Sketch(
        writing=_runs(text),
        prose=_runs(" ".join(prose)),
        teasers=tuple(teasers),
        teaser_share=round(min(1, teaser_chars / chars), 2) if text else 0.0,
        fields=fields,
        typed_words=typed_words,
    )


def _is_prose(line: str) -> bool:
    if line.isascii():
        return len(line) >= _PROSE_CHARS and _PLAIN_SENTENCE.search(line, 0, 200) is not None
    return _SENTENCE.search(line, 0, 200) is not None


def _runs(text: str) -> Runs:
    import numpy as np

    data = text.lower().encode(errors="replace")
    if any(lead in data for lead in _UNSPACED_LEADS):
        data = _UNSPACED.sub(r" \g<0> ", text).lower().encode(errors="replace")
    words = data.translate(_PUNCTUATION).split(maxsplit=_MOST_WORDS)[:_MOST_WORDS]
    if not words:
        return Runs()
    codes = np.fromiter(map(crc32, words), np.uint32, len(words))
    count = max(1, len(words) - _RUN + 1)
    hashes = codes[:count] * np.uint32(_MIX)
    for offset in range(1, min(_RUN, len(words))):
        hashes ^= hashes >> 15
        hashes ^= codes[offset : offset + count]
        hashes *= np.uint32(_MIX)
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
