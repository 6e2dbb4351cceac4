"""What the names of a group of pages suggest. They only choose among groups that the links show."""

import re
from urllib.parse import unquote

from sitewalk.web.urls import without_index

TRAIL = re.compile("crumb|trail|navpath|parentlinks|ariane|youarehere", re.I)
_CATEGORY = re.compile(
    r"[ck]at[eé]gor|\bcat\b|rubri|sec[ct]ion|topic|group|album|galler|forum|collection|рубрик|分类",
    re.I,
)
_TAG = re.compile(r"\btag(?:s|ged)?\b|keyword|label|mots?\W?cl|schlagw|etiquet|метк|标签", re.I)
_PERSON = re.compile(r"aut[eh]?[ou]+r|\buser|\bmembers?\b|profil|people|byline|автор|作者", re.I)
_DATE = re.compile(r"(?:^|\D)(?:19|20)\d\d(?:\W?[01]?\d(?:\W?[0-3]?\d)?|/\w{3})?(?:/|\.\w+)?$")
_MONTH = re.compile(r"[/=](?:19|20)\d\d[/-]?[01]?\d(?:[/-]?[0-3]?\d)?/?$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBERS = re.compile(r"\d+")
_PREFIX = re.compile(r"[^\W_]+[_:]|")


def leaning(text: str) -> float:
    """From -1 for a writer's pages, through tags, to 0.2 for a category."""
    text = unquote(text).replace("_", " ")
    if _PERSON.search(text):
        return -1.0
    return -0.3 if _TAG.search(text) else 0.2 if _CATEGORY.search(text) else 0.0


def is_period(url: str | None, title: str) -> bool:
    """A year, a month or a day, which is no subject. Nor is a letter of an index."""
    words = _NUMBERS.sub(" ", title).split()
    if not any(map(str.isalpha, title)) or (len(title) == 1 and title < "\u3000"):
        return True
    if url and _MONTH.search(without_index(url)):
        return True
    is_dated = url is None or bool(_DATE.search(without_index(url)))
    return is_dated and len(words) <= (3 if url else 1) and bool(_YEAR.search(title))


def family_of(url: str) -> str:
    """The same for the pages of one taxonomy, such as `/category/` or `/?cat=`."""
    path, _, query = without_index(url).partition("://")[2].partition("?")
    path = path.partition("/")[2]
    if query:
        return f"{path}?{'&'.join(pair.partition('=')[0] for pair in query.split('&'))}"
    directory, _, name = path.rstrip("/").rpartition("/")
    prefix = _PREFIX.match(name)
    is_marked = prefix and not name[prefix.end() :].isdigit()
    return _NUMBERS.sub("", f"{directory}/{prefix[0] if prefix and is_marked else ''}")


def is_below(url: str, other: str) -> bool:
    stem = re.sub(r"(?<=\w)\.(?:html?|php|aspx?)$", "", without_index(other)).rstrip("/")
    return url != other and stem.count("/") > 2 and url.startswith(f"{stem}/")
