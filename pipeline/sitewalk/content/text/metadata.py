"""What a page says about itself: in JSON-LD, Open Graph, microdata, microformats and `meta`."""

import re
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from sitewalk.content.plain import plain_line
from sitewalk.content.text.dates import iso_date
from sitewalk.web.linked_data import Thing, listed, things_in, types_of

Genre = Literal["discussion", "product", "news", "post", "dated", "article", ""]
"""From "news" on, each is a weaker claim to be an article."""

_LONGEST = 2_000
_FORUM_TYPES = {"DiscussionForumPosting", "QAPage"}
_DESCRIPTION = ("description", "og:description", "twitter:description")
_PUBLISHED = (
    *("article:published_time", "datepublished", "dcterms.issued", "dcterms.created"),
    *("dc.date.issued", "citation_publication_date", "citation_date", "dc.date", "date"),
)
_MODIFIED = ("article:modified_time", "datemodified", "og:updated_time", "dcterms.modified")
_POST_TIMES = {
    "datepublished": "time.published, time:not(.updated, .dt-updated)",
    "datemodified": "time.updated, time.dt-updated",
}
_BREADCRUMBS = "[class*=breadcrumb i], [id*=breadcrumb i], [aria-label*=breadcrumb i]"
# A date and then a name, or a long name under news or a blog.
_STORY_URL = re.compile(
    r"/(?:19|20)\d\d[/-]\w\w\w?[/-].*[a-z][-_]\w|/(?:news|articles?|story|blog)/.*(?:[-_]\w+){4}"
)
_FOOT = 4_000
LAST_EDITED = re.compile(
    r"\blast (?:modified|updated|edited|changed)(?: on| ?:)? +"
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d? \w+ \d{4}|\w+ \d\d?, \d{4})",
    re.I,
)


class Metadata(NamedTuple):
    """Each is None where the page does not give it. Dates are in ISO 8601."""

    description: str | None
    language: str | None
    published: str | None
    modified: str | None
    section: str | None


class Declarations:
    """A page's statements by lower-case name, and the schema.org types of its things."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        self._values: dict[str, str] = {}
        self._types: set[str] = set()
        self._trail: list[str] = []
        for node in tree.css("meta[content], [itemtype], [itemprop^=date], [itemprop=articleBody]"):
            given = node.attributes
            name = given.get("property") or given.get("name") or given.get("itemprop")
            self._state(
                name or given.get("http-equiv"), given.get("content") or given.get("datetime")
            )
            self._types.add(
                (given.get("itemtype") or given.get("itemprop") or "").rpartition("/")[2]
            )
        for thing in things_in(tree.tags("script")):
            self._read(thing)
        posts = tree.css(".hentry, .h-entry")
        self._is_post = len(posts) == 1
        if self._is_post and (category := posts[0].css_first("a[rel~=category]")):
            self._state("articleSection", category.text())
        posts = posts or tree.css("article")
        for name, selector in _POST_TIMES.items() if len(posts) == 1 else ():
            if time := posts[0].css_first(selector):
                self._state(name, time.attrs.get("datetime"))

    def genre(self, url: str) -> Genre:
        open_graph = self._values.get("og:type", "").lower()
        if self._types & _FORUM_TYPES:
            return "discussion"
        if "news_keywords" in self._values or any(t.endswith("NewsArticle") for t in self._types):
            return "news"
        is_dated = "article:published_time" in self._values
        if "product" in open_graph or (self._types & {"Product", "ProductGroup"} and not is_dated):
            return "product"
        if is_dated or self._types & {"BlogPosting", "articleBody"}:
            return "post"
        if _STORY_URL.search(url) or self._tree.css_first("link[rel=amphtml]"):
            return "dated"
        is_called_one = open_graph == "article" or "Article" in self._types or self._is_post
        return "article" if is_called_one else ""

    def metadata(self) -> Metadata:
        declared = self._tree.root.attrs.get("lang") if self._tree.root else None
        language = declared or self._first("content-language", "inlanguage", "og:locale")
        return Metadata(
            description=self._first(*_DESCRIPTION),
            language=plain_line(language or "").replace("_", "-").lower()[:35] or None,
            published=self._date(_PUBLISHED),
            modified=self._date(_MODIFIED) or self._last_edited(),
            section=self._first("article:section", "articlesection") or self._parent_crumb(),
        )

    def _state(self, name: str | None, value: object) -> None:
        value = value[0] if isinstance(value, list) and value else value
        value = str(value) if type(value) is int else value
        if name and isinstance(value, str) and value.strip():
            self._values.setdefault(name.lower(), value[:_LONGEST])

    def _read(self, thing: Thing) -> None:
        types = types_of(thing)
        self._types.update(types)
        for name in ("datePublished", "dateModified", "articleSection", "inLanguage"):
            self._state(name, thing.get(name))
        if "BreadcrumbList" in types and not self._trail:
            for crumb in listed(thing.get("itemListElement")):
                holders = (crumb, crumb.get("item")) if isinstance(crumb, dict) else ()
                names = (each.get("name") for each in holders if isinstance(each, dict))
                self._trail += [name for name in names if isinstance(name, str)][:1]

    def _first(self, *names: str) -> str | None:
        return next((plain_line(self._values[n]) for n in names if n in self._values), None)

    def _date(self, names: tuple[str, ...]) -> str | None:
        return next(filter(None, (iso_date(self._values.get(name, "")) for name in names)), None)

    def _last_edited(self) -> str | None:
        """As wikis and manuals say it, at the foot of the page."""
        foot = self._tree.body.text(separator=" ")[-_FOOT:] if self._tree.body else ""
        foot = " ".join(foot.split()) if "last" in foot.lower() else ""
        return iso_date(said[1]) if (said := LAST_EDITED.search(foot)) else None

    def _parent_crumb(self) -> str | None:
        """The breadcrumb before the page's own, unless that is the first: the home page."""
        trail = self._trail
        if not trail and (bar := self._tree.css_first(_BREADCRUMBS)) and bar.tag != "body":
            trail = [node.text() for node in (bar.css("li") or bar.css("a"))[:20]]
        title = self._tree.css_first("title")
        own = plain_line(title.text()) if title else ""
        trail = [plain_line(crumb) for crumb in trail]
        if trail and (self._trail or trail[-1].rstrip(".…") in own):
            trail.pop()
        return trail[-1][:200] or None if len(trail) > 1 else None
