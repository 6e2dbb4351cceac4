"""What a directory's pages show about whether it is a site of its own."""

import re

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.nesting import Nesting, letters

_REFERENCE_FILES = re.compile(
    r"/(?:doxygen\.css|rdoc\.css|haddock[^/]*\.css|rustdoc[^/]*\.css"
    r"|(?:help-doc|deprecated-list|allclasses[\w-]*|overview-frame|class_list)\.html)$"
)


def stylesheets(case: Nesting) -> Evidence | None:
    """A site keeps its stylesheets to itself. A shared theme says little: platforms have one."""

    def keeps_its_own(page: Look) -> bool:
        return bool(page.local_stylesheets) and all(map(case.inner.holds, page.local_stylesheets))

    if case.shares_stylesheets:
        return Evidence(-0.75, "uses its parent's stylesheets")
    if case.inner.mostly(keeps_its_own):
        return Evidence(2.5, "has its own stylesheets")
    if case.inner.mostly(lambda page: page.local_stylesheets):
        return Evidence(-0.75, "takes stylesheets from outside its directory")
    if case.outer and case.inner.mostly(lambda page: page.stylesheets):
        return Evidence(1, "is styled differently")
    if case.inner and case.outer.stylesheets:
        return Evidence(0.5, "lacks its parent's stylesheets")
    return None


def site_name(case: Nesting) -> Evidence | None:
    """The fixed part of the titles."""
    shared, own = case.shared_name, case.own_name
    if shared and own:
        declared = case.inner.mostly(lambda page: page.site_name == own)
        return Evidence(1.5 if declared else 0.25, f'adds "{own}" to the name "{shared}"')
    if shared:
        return Evidence(-2.5, f'carries the name "{shared}"')
    if own:
        weight = (0.5 if case.shares_stylesheets else 1.5) if case.shares_brand else 2.25
        return Evidence(weight, f'has its own name "{own}"')
    if len(case.outer) > 1 and case.outer.names and case.inner and not case.shares_brand:
        return Evidence(1, f'lacks the name "{list(case.outer.names.values())[-1]}"')
    return None


def named_after_directory(case: Nesting) -> Evidence | None:
    """A project's or a person's directory is called what its pages call their site."""
    name = letters(case.name)
    if len(case.inner) < 2 or len(name) < 3 or words.only_divides(case.name):
        return None
    if name in letters(case.shared_name or ""):
        return None
    if case.inner.mostly(lambda page: name in letters(page.heading)):
        return Evidence(1, "is named in its titles")
    return None


def logo(case: Nesting) -> Evidence | None:
    """Where the logo leads is where the pages think their home is."""
    links = [page.logo_link for page in case.inner.pages if page.logo_link]
    if 2 * len(links) < len(case.inner):
        return None
    if 2 * sum(map(case.is_inner_home, links)) > len(links):
        return Evidence(2, "has a logo that leads to its own front page")
    if case.outer and 2 * sum(map(case.is_outer_home, links)) > len(links):
        return Evidence(-1, "has a logo that leads to its parent's home")
    return None


def shared_menu(case: Nesting) -> Evidence | None:
    """One site has one navigation."""
    return Evidence(-2.5, "repeats its parent's menu") if case.repeats_menu else None


def own_menu(case: Nesting) -> Evidence | None:
    """Links repeated on every page are a weaker sign than links marked up as a menu."""
    for links, weight in ((case.inner.menu, 2), (case.inner.repeated_links, 1)):
        own = sum(map(case.inner.holds, links))
        if own >= 2 and case.repeats_menu:
            return Evidence(0.75 * weight, "adds a menu of its own")
        if own >= 3 or (own >= 2 and 2 * own > sum(map(case.outer.holds, links))):
            return Evidence(weight, "has its own menu")
    return None


def way_back(case: Nesting) -> Evidence | None:
    """The parts of a site lead back to its home, and its menu leads to them."""
    sampled = len(case.inner)
    if not sampled or not case.outer:
        return None
    linking = case.inner.count(lambda page: any(map(case.is_outer_home, page.links)))
    clause = f"links back from {linking} of {sampled} sampled page{'s' * (sampled > 1)}"
    if 2 * linking > sampled and case.is_in_navigation:
        return Evidence(-1.5, f"{clause} while its parent's menu leads to it")
    if linking == sampled:
        return Evidence(-0.75, clause)
    return None if linking else Evidence(1, clause)


def off_the_menu(case: Nesting) -> Evidence | None:
    """A site's menu leads to its named parts. A platform's does not lead to its accounts."""
    return Evidence(1.75, "is missing from its parent's menu") if case.is_off_the_menu else None


def edition(case: Nesting) -> Evidence | None:
    """A date archive wears its site's name. An edition puts the year in its own."""
    if case.edition_year and len(case.inner) > 1:
        return Evidence(2, f"names the year {case.edition_year} in its titles as an edition does")
    return None


def translation(case: Nesting) -> Evidence | None:
    """A translation has its own menu and home, and often its own name."""
    inner, code = case.inner, re.split("[-_]", case.name.lower())[0]
    if inner.mostly(lambda page: page.language == code and words.is_language(case.name, code)):
        return Evidence(-12, "is the site in one language")
    if words.is_language(case.name):
        is_akin = case.shares_stylesheets or case.shares_brand or not case.outer
        return Evidence(-10 if is_akin else -4, "is named like a language")
    language = case.outer.pages[0].language if case.outer else ""
    is_foreign = language and inner.mostly(lambda page: page.language not in ("", language))
    if is_foreign and case.shares_stylesheets and not case.listed_in:
        return Evidence(-3, "is in another language with its parent's design")
    return None


def generated_reference(case: Nesting) -> Evidence | None:
    """Javadoc, Doxygen and the like bring their own design and never link back."""

    def is_generated(page: Look) -> bool:
        return any(map(_REFERENCE_FILES.search, (*page.stylesheets, *page.links[:15])))

    if case.outer and not case.shares_stylesheets and case.inner.mostly(is_generated):
        return Evidence(-8 if case.shares_brand else -3, "is generated reference documentation")
    return None


def lone_page(case: Nesting) -> Evidence | None:
    """A demo, a slide show or a profile is a page of a site, however it looks."""
    if len(case.inner) != 1:
        return None
    page = case.inner.pages[0]
    if page.spot != case.inner.prefix:
        return None
    if any(case.inner.holds(link) and link != page.spot for link in page.links):
        return None
    # Somebody's one-page site links anywhere but home.
    leads_away = not all(map(case.outer.holds, page.links))
    if case.listed_in and leads_away and not any(map(case.is_outer_home, page.links)):
        return None
    return Evidence(-2, "shows only one page")


def plain_pages(case: Nesting) -> Evidence | None:
    """Hand-written pages differ from one another even within a site."""
    pages = [*case.inner.pages, *case.outer.pages]
    if case.inner and not case.listed_in and not any(p.stylesheets or p.menu for p in pages):
        return Evidence(-1.5, "is as plain as the pages around it")
    return None


def entrance(case: Nesting) -> Evidence | None:
    """A root page that only says "Enter" belongs with what it leads to."""
    front = case.outer.front
    if front is None or not front.is_brief or case.listed_in or len(case.trail) > 1:
        return None
    ways = [link for link in front.links if case.outer.holds(link) and link != front.spot]
    if ways and all(map(case.inner.holds, ways)):
        return Evidence(-12, "is all that its parent's front page leads to")
    return None


SIGNALS = (
    stylesheets,
    site_name,
    named_after_directory,
    logo,
    shared_menu,
    own_menu,
    way_back,
    off_the_menu,
    edition,
    translation,
    generated_reference,
    lone_page,
    plain_pages,
    entrance,
)
