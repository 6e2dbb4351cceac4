"""Entry pages that stand where a site would be. They have no topic."""

import re
from urllib.parse import unquote_plus

from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.words import is_unspaced, runs
from sitewalk.web.page import Page
from sitewalk.web.urls import hostname, registered_domain

# No real site is called this, however much the page goes on to say.
_SERVER_DEFAULT = re.compile(
    r"welcome to (?:nginx|openresty|tengine|centos)(?: on [\w ]+)?!?"
    r"|iis(?:[5-9]| windows(?: server)?)"
    r"|apache2? \w+ default page\b.*|(?:apache )?http server test page\b.*|caddy works!?"
    r"|test page for (?:the )?(?:apache|nginx|http)\b.*|web server's default page"
    r"|default (?:web ?site|parallels plesk(?: panel)?) page|domain default page",
    re.I,
)
_NO_SITE = re.compile(
    r"(?:this )?(?:account|web ?site|site|hosting) (?:has been |is )?(?:suspended|expired)"
    r"|future home of something quite cool"
    r"|there (?:is no|isn.t a) (?:github pages |web ?)site here"
    r"|domain (?:has (?:just )?been|was (?:recently|just)) registered"
    r"|hier entsteht eine neue (?:internetpräsenz|website|webseite)"
    r"|diese domain wurde (?:soeben|gerade|bereits) registriert"
    r"|(?:сайт|аккаунт|хостинг) (?:временно )?(?:заблокирован|приостановлен)"
    r"|没有找到站点|站点创建成功",
    re.I,
)
_NOT_YET = re.compile(
    r"it works|coming soon|(?:(?:web ?)?site (?:is )?)?under construction|site en construction"
    r"|sitio en construcción|сайт (?:находится )?в разработке|网站(?:正在)?建设中",
    re.I,
)
_SHORT_CHARS = 500
_BARE_CHARS = 120
_MENU_LINKS, _FOOTER_LINKS = 3, 10
_NOTICE_CHARS = 250
_ADVERTS = 4
_NAME = re.compile(r"[\w@.-]*\w")
_TOKEN = re.compile(r"[\w%+=~-]{60}")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|[。！|]|\s[–—-]\s")

# In English, into which the dictionary puts a notice of any language.
_SHOP = {"shop", "store", "boutique", "webshop", "site", "website", "domain"}
_SHUT = {"closed", "close", "shut", "unavailable", "offline", "inactive", "expired", "suspended"}
_SHUT |= {"hiatus", "pause", "paused", "stop", "disabled", "maintenance", "temporarily"}
_OPENING, _SOON = {"opening", "launching", "coming"}, {"soon", "shortly", "next"}
_HOURS = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "weekend"}
_HOURS |= {"today", "lunch", "pm"}
_PAID, _SEARCH = {"sponsored"}, {"search", "searching", "query", "request", "inquiry", "research"}
_AKIN = {"related", "associated", "similar", "popular", "trending"}
_SAID = 0.25


def is_placeholder(page: Page) -> bool:
    if _SERVER_DEFAULT.fullmatch(page.title):
        return True
    if len(page.text) > _SHORT_CHARS or len(page.links) > 5:
        return False
    words = f"{page.title} {page.text}"
    # A bakery that is "coming soon" and says more than that still has a topic.
    is_bare = len(words + page.description) <= _BARE_CHARS
    heads = (page.title, page.emphasis.get("h1", ""), page.text)
    is_not_yet = is_bare and any(_NOT_YET.fullmatch(head.strip(" .!…")) for head in heads)
    return is_not_yet or _NO_SITE.search(words) is not None


def is_locked(page: Page) -> bool:
    """It asks for a password, and offers no other way in."""
    return "password" in page.fields and _is_a_dead_end(page, _SHORT_CHARS)


def is_closed(page: Page) -> bool:
    """It says that the shop or the site is shut, and leads nowhere."""
    if not _is_a_dead_end(page, _NOTICE_CHARS):
        return False
    parts = [page.title, *(page.block_texts() if page.blocks else [page.text])]
    said = [_in_english(sentence) for part in parts for sentence in _SENTENCE_END.split(part)]
    if any(words & _SHOP and words & _SHUT and not words & _HOURS for words in said):
        return True
    is_to_open = any(words & _OPENING and words & _SOON for words in said)
    return is_to_open and _is_a_dead_end(page, _BARE_CHARS)


def is_adverts(page: Page) -> bool:
    """Its name is only its domain's, and in place of a menu it has search terms that pay."""
    domain = registered_domain(hostname(page.url))
    names = _NAME.findall(f"{page.title} {page.emphasis.get('h1', '')}".lower())
    if page.title and not {domain, f"www.{domain}"}.intersection(names):
        return False
    adverts = {url for url, label in page.links.items() if _is_advert(url, label)}
    if len(page.text) <= 2 * _SHORT_CHARS and _announces_adverts(page):
        adverts |= {url for url, label in page.links.items() if _is_a_phrase(label)}
    menu = set(_own_links(page)) - adverts
    if len(menu) > _MENU_LINKS or len(adverts) < max(_ADVERTS, len(page.links) / 2):
        return False
    # Each advert may have a line of its own, and the page a disclaimer.
    return sum(map(len, page.prose())) <= _SHORT_CHARS + _BARE_CHARS * len(adverts)


def _is_a_dead_end(page: Page, most_prose: int) -> bool:
    is_short = len(page.text) <= 2 * _SHORT_CHARS and sum(map(len, page.prose())) <= most_prose
    has_menu = len(_own_links(page)) >= _MENU_LINKS or len(page.links) > _FOOTER_LINKS
    return is_short and not has_menu and not page.forwards_to


def _own_links(page: Page) -> list[str]:
    return [url for url in page.neighbours() if hostname(url) == hostname(page.url)]


def _in_english(sentence: str) -> set[str]:
    return {word for word, times in dictionary().translate(sentence).items() if times >= _SAID}


def _is_advert(url: str, label: str) -> bool:
    """The link hands its own words to a search, or carries a token by which a click is paid."""
    words, query = runs(label), url.partition("?")[2]
    asked = set(runs(unquote_plus(query).replace("_", " ")))
    return (_is_a_phrase(label) and set(words) <= asked) or bool(words and _TOKEN.search(query))


def _is_a_phrase(label: str) -> bool:
    """A menu's items are mostly one word, and a search term more."""
    words = runs(label)
    return len(words) > 1 or any(len(word) > 3 and is_unspaced(word) for word in words)


def _announces_adverts(page: Page) -> bool:
    headings = (_in_english(text) for text in page.block_texts() if len(text.split()) <= 4)
    return any(words & _PAID or (words & _AKIN and words & _SEARCH) for words in headings)
