"""Made-up sites of any size, the same on every run."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from sitewalk.web.archives.writer import WarcWriter
from sitewalk.web.fetch import Response

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_WORDS = ["".join(random.Random(n).choices(_SYLLABLES, k=3)) for n in range(5_000)]
_SECTIONS = 20


def path_of_page(number: int) -> str:
    if number <= _SECTIONS:
        return f"/{_WORDS[number % _SECTIONS]}/" if number else "/"
    return f"/{_WORDS[number % _SECTIONS]}/page-{number}.html"


def page(number: int, pages: int, name: str = "Example", paragraphs: int = 30) -> str:
    """About 12 kB with 50 links: a menu of 21, and the rest in the text."""
    rng = random.Random(f"{name} {number}")

    def words(count: int) -> str:
        return " ".join(rng.choices(_WORDS, k=count))

    def link(target: int) -> str:
        return f'<a href="{path_of_page(target % pages)}">{_WORDS[target % pages % 5_000]}</a>'

    menu = "".join(f"<li>{link(n)}</li>" for n in range(min(pages, _SECTIONS + 1)))
    targets = [number + 1, *(rng.randrange(pages) for _ in range(paragraphs - 1))]
    text = "".join(f"<p>{words(20)} <em>{words(2)}</em> {link(t)} {words(20)}</p>" for t in targets)
    return (
        f'<!doctype html><html lang="en"><head><title>{words(3)} | {name}</title>'
        f'<link rel="stylesheet" href="/site.css"></head><body><nav><ul>{menu}</ul></nav>'
        f"<main><h1>{words(3)}</h1>{text}</main></body></html>"
    )


def site(origin: str, pages: int, paragraphs: int = 30) -> Iterator[tuple[str, str]]:
    name = origin.partition("//")[2].partition(".")[0].title()
    return ((origin + path_of_page(n), page(n, pages, name, paragraphs)) for n in range(pages))


def write_warc(path: Path, pages: Iterable[tuple[str, str | bytes]]) -> Path:
    writer = WarcWriter(path)
    for url, markup in pages:
        body = markup.encode() if isinstance(markup, str) else markup
        writer.write(Response(url, 200, {"content-type": "text/html"}, body))
    writer.close()
    return path
