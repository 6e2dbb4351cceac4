"""What a directory's pages show about whether it is a site of its own."""

import re

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.nesting import Nesting


def stylesheets(case: Nesting) -> Evidence | None:
    """A site keeps its stylesheets to itself. A shared theme says little: platforms have one."""

    def keeps_its_own(page: Look) -> bool:
        return bool(page.local_stylesheets) and all(map(case.inner.holds, page.local_stylesheets))

    if case.shares_stylesheets:
        return Evidence(-1, "uses the site's stylesheets")
    if case.inner.mostly(keeps_its_own):
        return Evidence(2.5, "has its own stylesheets")
    if case.inner.mostly(lambda page: page.local_stylesheets):
        return Evidence(-1, "takes stylesheets from outside its directory")
    if case.outer and case.inner.mostly(lambda p: p.stylesheets or case.outer.stylesheets):
        return Evidence(1, "is styled differently")
    return None


def site_name(case: Nesting) -> Evidence | None:
    """The fixed part of the titles."""
    shared, own = case.shared_name, case.own_name
    if shared and own:
        declared = case.inner.mostly(lambda page: page.site_name == own)
        return Evidence(1 if declared else -0.5, f'adds "{own}" to the name "{shared}"')
    if shared:
        return Evidence(-2.5, f'carries the name "{shared}"')
    if own:
        extends = any(len(name) > 2 and name in own.casefold() for name in case.outer.known_as)
        return Evidence(1.5 if extends else 2, f'has its own name "{own}"')
    if len(case.outer) > 1 and case.outer.names and case.inner:
        name = list(case.outer.names.values())[-1]
        if not case.inner.count(lambda page: name.casefold() in page.title.casefold()):
            return Evidence(1, f'lacks the name "{name}"')
    return None


def named_after_directory(case: Nesting) -> Evidence | None:
    """A project's or a person's directory is called what its pages call their site."""
    letters = _letters(case.name)
    if len(case.inner) < 2 or len(letters) < 3 or case.shared_name or words.only_divides(case.name):
        return None
    if case.inner.mostly(lambda page: letters in _letters(page.title + page.site_name)):
        return Evidence(1, "is named in its titles")
    return None


def logo(case: Nesting) -> Evidence | None:
    """Where the logo leads is where the pages think their home is."""
    inner = case.inner
    if inner.mostly(lambda page: case.is_inner_home(page.logo_link)):
        return Evidence(2, "has a logo that leads to its own front page")
    if case.outer and inner.mostly(lambda page: case.is_outer_home(page.logo_link)):
        return Evidence(-1, "has a logo that leads to the site's home")
    return None


def menu(case: Nesting) -> Evidence | None:
    """One site has one navigation."""
    if case.repeats_menu:
        return Evidence(-3, "repeats the site's menu")
    for links, weight in ((case.inner.menu, 2), (case.inner.repeated_links, 1)):
        near = [link for link in links if case.outer.holds(link)]
        own = sum(map(case.inner.holds, near))
        if own >= 2 and 2 * own > len(near):
            return Evidence(weight, "has its own menu")
    return None


def way_back(case: Nesting) -> Evidence | None:
    """The parts of a site lead back to its home, and its menu leads to them."""
    linking, sampled = case.pages_linking_home, len(case.inner)
    if not sampled or not case.outer:
        return None
    clause = f"links home from {linking} of {sampled} sampled page{'s' * (sampled > 1)}"
    if 2 * linking > sampled and any(map(case.inner.holds, case.outer.navigation)):
        return Evidence(-1.5, f"is in the site's menu and {clause}")
    if linking == sampled:
        return Evidence(-0.75, clause)
    return None if linking else Evidence(1, clause)


def edition(case: Nesting) -> Evidence | None:
    """A date archive wears its site's name. An edition puts the year in its own."""
    if case.edition_year and len(case.inner) > 1:
        return Evidence(2, f"names the year {case.edition_year} in its titles, as an edition does")
    return None


def translation(case: Nesting) -> Evidence | None:
    """A translation has its own menu and home, and often its own name."""
    inner, languages = case.inner, {page.language for page in case.outer.pages[:1]} - {""}
    if inner.mostly(
        lambda page: page.language and case.name.lower()[:3].strip("-_") == page.language
    ):
        return Evidence(-9, "is the site in one language")
    if words.is_language(case.name):
        return Evidence(-6 if case.shares_stylesheets else -4, "is named like a language")
    is_foreign = languages and inner.mostly(lambda p: p.language and p.language not in languages)
    if is_foreign and case.shares_stylesheets and not case.listed_in:
        return Evidence(-3, "is in another language, with the site's design")
    return None


def lone_page(case: Nesting) -> Evidence | None:
    """A demo, a slide show or a profile is a page of a site, however it looks."""
    if len(case.inner) != 1:
        return None
    page = case.inner.pages[0]
    if not any(case.inner.holds(link) and link != page.spot for link in page.links):
        return Evidence(-2, "shows only one page")
    return None


def plain_pages(case: Nesting) -> Evidence | None:
    """Hand-written pages differ from one another even within a site."""
    pages = [*case.inner.pages, *case.outer.pages]
    if case.inner and not case.listed_in and not any(p.stylesheets or p.menu for p in pages):
        return Evidence(-1.5, "is as plain as the pages around it")
    return None


def entrance(case: Nesting) -> Evidence | None:
    """A root page that only says "Enter" belongs with what it leads to."""
    front = case.outer.front
    if front is None or not front.is_brief or case.inner.holds(front.spot):
        return None
    ways = [link for link in front.links if case.outer.holds(link) and link != front.spot]
    if ways and all(map(case.inner.holds, ways)) and not case.listed_in:
        return Evidence(-9, "is all that the site's front page leads to")
    return None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


SIGNALS = (
    stylesheets,
    site_name,
    named_after_directory,
    logo,
    menu,
    way_back,
    edition,
    translation,
    lone_page,
    plain_pages,
    entrance,
)
