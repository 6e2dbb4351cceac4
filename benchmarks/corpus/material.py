"""What the sites are filled with: the Debian Administrator's Handbook, in several languages.

The handbook is by Raphaël Hertzog, Roland Mas and its translators, under GPL-2+ or CC BY-SA 3.0.
"""

import random
import re
import sysconfig
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from html import escape
from itertools import takewhile
from pathlib import Path
from textwrap import fill

from PIL import Image, ImageDraw
from selectolax.lexbor import LexborHTMLParser

DEBIAN = ["debian-handbook=11.20220922"]
HANDBOOK = Path("/usr/share/doc/debian-handbook/html")
START = datetime(2024, 1, 8, 9, tzinfo=UTC)
CORNERSTONES = 5
"""The first articles of a site are the ones that the others cite."""


@dataclass
class Article:
    number: int
    """From 1."""
    title: str
    chapter: str
    paragraphs: list[str]
    cites: list["Article"] = field(default_factory=list, repr=False)

    @property
    def slug(self) -> str:
        return slug(self.title)

    @property
    def date(self) -> datetime:
        return START + timedelta(days=4 * self.number, hours=self.number % 9)

    @property
    def author(self) -> str:
        return f"editor{self.number % 4 + 1}"

    def text(self, link: Callable[["Article"], str], quote: Callable[[str], str] = str) -> str:
        """Paragraphs apart, with the citations in the first. `quote` makes text safe as markup."""
        first, *rest = map(quote, self.paragraphs)
        return "\n\n".join([first + "".join(f" ({link(cited)})" for cited in self.cites), *rest])

    def html(self, path_of: Callable[["Article"], str]) -> str:
        text = self.text(lambda a: f'<a href="{path_of(a)}">{escape(a.title)}</a>', escape)
        return "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))

    def markdown(self, path_of: Callable[["Article"], str]) -> str:
        return self.text(lambda a: f"[{a.title}]({path_of(a)})", escape)


@dataclass
class Post:
    """One message of a thread."""

    thread: Article
    position: int
    text: str
    parent: "Post | None" = None

    @property
    def author(self) -> str:
        return f"member{(self.thread.number + 2 * self.position) % 7 + 1}"

    @property
    def date(self) -> datetime:
        return self.thread.date + timedelta(hours=5 * self.position)

    @property
    def id(self) -> str:
        return f"<{self.thread.number}.{self.position}@list.example>"

    def mail(self) -> EmailMessage:
        mail = EmailMessage()
        mail["From"] = f"{self.author} <{self.author}@list.example>"
        mail["To"] = "users@list.example"
        mail["Date"], mail["Message-ID"] = format_datetime(self.date), self.id
        mail["Subject"] = ("Re: " if self.parent else "") + self.thread.title
        if self.parent:
            mail["In-Reply-To"] = mail["References"] = self.parent.id
        mail.set_content(self.text)
        return mail


def slug(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower()))


def articles(language: str, count: int) -> list[Article]:
    """Translated sections, from the few chapters that have most of them."""
    english = set() if language == "en-US" else {p for *_, ps in _sections("en-US") for p in ps}
    found = {}
    for title, chapter, paragraphs in _sections(language):
        if len(own := [p for p in paragraphs if p not in english]) >= 2:
            found.setdefault(slug(title), (title, chapter, own[:8]))
    sizes = Counter(chapter for _, chapter, _ in found.values())
    rng, chosen = random.Random(language), []
    for chapter, _ in sizes.most_common():
        chosen += [section for section in found.values() if section[1] == chapter][: count // 4]
    chosen = rng.sample(chosen[:count], count)
    made = [Article(number, *section) for number, section in enumerate(chosen, 1)]
    for article in made[CORNERSTONES:]:
        article.cites = rng.sample(made[:CORNERSTONES], rng.choice((0, 1, 1, 2)))
    return made


def thread(article: Article, link: Callable[[Article], str]) -> list[Post]:
    """A post for each paragraph. A reply quotes all of an earlier post, its start, or nothing."""
    rng, posts = random.Random(article.number), []
    for position, paragraph in enumerate(article.text(link).split("\n\n")):
        text = fill(paragraph, 72, break_long_words=False, break_on_hyphens=False)
        parent = rng.choice(posts[-2:]) if posts else None
        if parent and (lines := rng.choice((0, 3, 999, 999))):
            quoted = "\n".join(f"> {line}" for line in parent.text.splitlines()[:lines])
            text = "\n\n".join(rng.choice(([quoted, text], [quoted, text], [text, quoted])))
        posts.append(Post(article, position, text, parent))
    return posts


def picture(path: Path, number: int) -> Path:
    """A small JPEG of coloured discs, different for each number."""
    rng = random.Random(number)
    image = Image.new("RGB", (960, 640), tuple(rng.randbytes(3)))
    for _ in range(4):
        centre = rng.randrange(960), rng.randrange(640)
        ImageDraw.Draw(image).circle(centre, rng.randrange(40, 200), tuple(rng.randbytes(3)))
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, quality=30)
    return path


def history(*packages: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Commits that add modules of Python's library (PSF licence), each in two halves."""
    library = Path(sysconfig.get_path("stdlib"))
    paths = [path for package in packages for path in sorted((library / package).rglob("*.py"))]
    files = {str(p.relative_to(library)): p.read_text("utf-8") for p in paths}
    names = [name for name, text in files.items() if 400 < len(text) < 20_000]
    for start in range(0, len(names), 3):
        some = {name: files[name] for name in names[start : start + 3]}
        yield f"Begin {names[start]}", {name: text[: len(text) // 2] for name, text in some.items()}
        yield f"Finish {names[start]}", some


def _sections(language: str) -> Iterator[tuple[str, str, list[str]]]:
    """The title, chapter and own paragraphs of each."""

    def plain(text: str) -> str:
        return " ".join(text.split())

    def unnumbered(title: str) -> str:
        return re.sub(r"^.{0,12}?[\d.]*\d(\.| 章)\s*", "", plain(title))

    for path in sorted((HANDBOOK / language).glob("sect.*.html")):
        page = LexborHTMLParser(path.read_text("utf-8"))
        chapter = unnumbered(page.css_first("link[rel=up]").attributes["title"])
        for section in page.css("div.section"):
            title = unnumbered(section.css_first(".title").text())
            own = takewhile(lambda n: n.attributes.get("class") != "section", section.iter())
            texts = [plain(node.text()) for node in own if node.attributes.get("class") == "para"]
            if not re.search(r'[/"\\:?#%&<>*\[\]|]', title):  # Titles also serve as file names.
                yield title, re.split(r" ?[:：;、]", chapter)[0], [t for t in texts if len(t) > 60]
