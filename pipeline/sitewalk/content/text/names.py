"""The words in classes and ids that may tell what an element is. None of them is proof."""

import re
from functools import lru_cache


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BOILERPLATE = words(
    "modal popup newsletter subscribe signup share sharing sharedaddy social related recommended"
    " recommendations upsell upsells ad ads advert advertisement adsbygoogle sponsored outbrain"
    " taboola breadcrumb breadcrumbs pagination pager footer sidebar editsection toolbar"
    " dropdown drawer minicart offcanvas megamenu flyout filters facets login respond"
    " printfooter catlinks navbox feedback spinner skeleton reactions copyright"
)
# These count only on what is mostly links: a restaurant has a menu too.
BOILERPLATE_OF_LINKS = BOILERPLATE | words(
    "menu nav navbar navigation submenu subnav topnav mainmenu sidenav topbar header masthead aside"
    " toc tags categories widget actions controls buttons tools more next prev previous"
    " popular trending latest recent promo cta skip jump filter facet"
)
CONSENT = words("cookie cookies consent gdpr onetrust cookiebot cmplz didomi cky")
BANNER = words("banner notice bar consent")
BESIDE_AN_ARTICLE = words(
    "author byline bio meta credit credits date timestamp dateline promo cta tags gallery teaser"
    " subscription disclaimer popular trending"
)
BYLINE = words("byline author dateline pubdate published posted")
COMMENTS = words("comments comment commentlist disqus")
RESPONSES = COMMENTS | words("reviews review yotpo jdgm okendo")
BESIDE_A_POST = words("signature signatures userinfo reputation likes badges extras rank")
ORNAMENTS = words("avatar icon logo badge emoji smilies")
OPENS = words(
    "accordion collapse collapsible collapsed tab tabs tabpanel pane panel answer faq spoiler"
    " toggle expandable slide tabcontent"
)
MENUS = words("menu nav navbar dropdown search close")
BOXES = words("note tip warning caution important admonition callout alert notice box")
# Whole classes, which frameworks' stylesheets define.
HIDING = words("hidden hide d-none is-hidden")
SPOKEN_ONLY = words(
    "sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only show-for-sr"
    " element-invisible offscreen"
)

_WORDS = words("footnote caption").union(
    *(BOILERPLATE_OF_LINKS, CONSENT, BANNER, BESIDE_AN_ARTICLE, BYLINE, RESPONSES),
    *(BESIDE_A_POST, ORNAMENTS, OPENS, MENUS, BOXES),
)
_PARTS_OF_A_PAGE = words(
    "area bar block body bottom box col container content description inner item left link list"
    " main page post right section site text top widget wrap wrapper"
    " modal popup footer sidebar toolbar dropdown drawer offcanvas flyout breadcrumb"
)
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# These classes tell a state, a style or a subject, not what the element is.
_NO_NAME = re.compile(r"(?:tag|category|has|is|no|not|with|without|product_\w+)-|.*[:\[]")
_ANCHORS = words("section h1 h2 h3 h4 h5 h6 dt span a")


@lru_cache(maxsize=4096)
def names_in(classes: str | None, identifier: str | None, tag: str) -> frozenset[str]:
    given = (classes or "").split()
    names = [name for name in given if not _NO_NAME.match(name)]
    # An id is often made from a heading, as in "the-file-menu", so only a short one counts.
    if identifier and identifier.count("-") < 2 and not (tag in _ANCHORS or "section" in names):
        names.append(identifier)
    found = _WORDS.intersection(map(str.lower, _PART.findall(" ".join(names))))
    return found | (HIDING | SPOKEN_ONLY).intersection(given)


def says_only_what_it_is(name: str) -> bool:
    """As `share-box` does. `share-price` and `social-care` may name a subject."""
    parts = set(map(str.lower, _PART.findall(name)))
    return len(parts) != 2 or not _PARTS_OF_A_PAGE.isdisjoint(parts)
