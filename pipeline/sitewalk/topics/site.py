"""What the classifier reads of a site: the text of its entry page and of a few more."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self, get_args

from msgspec.structs import replace

from sitewalk.content.template import learn_template
from sitewalk.errors import InputError
from sitewalk.topics.answer import Method
from sitewalk.web.page import Page

_PAGE_CHARS = 20_000
_HEADING_CHARS = 300
_SCANNED_CHARS = 5_000


def check_method(method: str) -> None:
    if method not in get_args(Method):
        raise InputError(f"--method must be one of {', '.join(get_args(Method))}.")


@dataclass(frozen=True, kw_only=True, slots=True)
class PageText:
    url: str = ""
    title: str = ""
    description: str = ""
    keywords: str = ""
    text: str = ""
    anchors: str = ""
    emphasis: Mapping[str, str] = field(default_factory=dict)
    declared: str = ""

    @classmethod
    def of(cls, page: Page) -> Self:
        return cls(
            url=page.url,
            title=page.title,
            description=page.description,
            keywords=page.keywords,
            text=page.text[:_PAGE_CHARS],
            anchors=" ".join(page.links.values())[:_PAGE_CHARS].strip(),
            emphasis={tag: text[:_PAGE_CHARS] for tag, text in page.emphasis.items()},
            declared=page.declared,
        )

    @property
    def head(self) -> str:
        """What the page says of itself."""
        heading = self.emphasis.get("h1", "")[:_HEADING_CHARS]
        return " ".join(filter(None, (self.title, self.description, self.keywords, heading)))


@dataclass(frozen=True, slots=True)
class SiteText:
    """The pages that a method chose. For `best`, the entry page comes first."""

    pages: tuple[PageText, ...]

    @classmethod
    def of(cls, pages: Iterable[Page]) -> Self:
        return cls(tuple(map(PageText.of, pages)))

    @classmethod
    def of_text(cls, text: str, title: str = "") -> Self:
        return cls((PageText(title=title, text=text[:_PAGE_CHARS]),))

    @classmethod
    def of_own_text(cls, pages: Iterable[Page]) -> Self:
        """Each inner page's own blocks: menus and footers stay on the first page."""
        pages = list(pages)
        template, seen = learn_template(pages), set[str]()
        texts: list[PageText] = []
        for page in pages:
            head = page.description, page.keywords, page.declared
            description, keywords, declared = ("" if part in seen else part for part in head)
            text = template.own_text(page)[:_SCANNED_CHARS] if texts else page.text
            own = replace(
                page, text=text, description=description, keywords=keywords, declared=declared
            )
            texts.append(PageText.of(own))
            seen.update(head)
        return cls(tuple(texts))

    def opening(self, chars: int) -> str:
        """The first `chars` characters of the site, reading on into further pages if need be."""
        text = ""
        for page in self.pages:
            text += f"{page.head} {page.text[:chars]} "
            if len(text) >= chars:
                break
        return text[:chars].strip()
