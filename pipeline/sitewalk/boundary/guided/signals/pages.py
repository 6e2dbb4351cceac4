"""What a section's pages show about whether it is a site of its own."""

import re

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence, apart, together
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.nesting import Nesting, letters

_REFERENCE_FILES = re.compile(
    r"/(?:doxygen\.css|rdoc\.css|haddock[^/]*\.css|rustdoc[^/]*\.css"
    r"|(?:help-doc|deprecated-list|allclasses[\w-]*|overview-frame|class_list)\.html)$"
)
_FAR_LARGER = 3


def stylesheets(case: Nesting) -> Evidence | None:
    """A site keeps its stylesheets to itself. A shared theme says little: platforms have one."""

    def keeps_its_own(page: Look) -> bool:
        return bool(page.local_stylesheets) and all(map(case.inner.holds, page.local_stylesheets))

    if case.shares_stylesheets:
        return together("shared_stylesheets", "uses its parent's stylesheets")
    if case.inner.mostly(keeps_its_own):
        return apart("own_stylesheets", "has its own stylesheets")
    return None


def site_name(case: Nesting) -> Evidence | None:
    """The fixed part of the titles."""
    shared, own = case.shared_name, case.own_name
    if shared:
        return None if own else together("shared_name", f'carries the name "{shared}"')
    if own:
        name = "own_name_with_brand" if case.shares_brand else "own_name"
        return apart(name, f'has its own name "{own}"')
    return None


def named_after_directory(case: Nesting) -> Evidence | None:
    """A project's or a person's directory is called what its pages call their site."""
    name = letters(case.name)
    if len(case.inner) < 2 or len(name) < 3 or words.only_divides(case.name):
        return None
    if name in letters(case.shared_name or ""):
        return None
    if case.inner.mostly(lambda page: name in letters(page.heading)):
        return apart("named_after_directory", "is named in its titles")
    return None


def logo(case: Nesting) -> Evidence | None:
    """Where the logo leads is where the pages think their home is."""
    if case.has_own_logo:
        return apart("own_logo", "has a logo that leads to its own front page")
    return together("parents_logo", "has its parent's logo") if case.has_outer_logo else None


def shared_menu(case: Nesting) -> Evidence | None:
    """One site has one navigation."""
    if case.repeats_menu:
        return together("shared_menu", "repeats its parent's menu")
    around = [link for link in case.inner.likely_menu if case.outer.holds(link)]
    leaving = [link for link in around if not case.inner.holds(link)]
    if len(leaving) >= 3 and len(leaving) > 2 * (len(around) - len(leaving)):
        return together("menu_leads_out", "has a menu that leads to the pages around it")
    return None


def shared_frame(case: Nesting) -> Evidence | None:
    """A sister may borrow a top bar. Only a part has all the links to other sites as well."""
    away = set([link for link in case.outer.likely_navigation if not case.outer.holds(link)][:10])
    enough = max(3, 0.7 * len(away))
    if case.inner.mostly(lambda page: len(away.intersection(page.links)) >= enough):
        return together("shared_frame", "repeats its parent's links to other sites")
    return None


def own_menu(case: Nesting) -> Evidence | None:
    """A submenu beside its parent's menu shows nothing: many sections have one."""
    if case.has_own_menu and not case.repeats_menu:
        return apart("own_menu", "has its own menu")
    return None


def template(case: Nesting) -> Evidence | None:
    """Of name, stylesheets, menu and logo, any three say more together than each alone."""
    if case.parts_of_template + case.has_outer_logo >= 3:
        return together("parents_template", "wears its parent's template")
    return None


def way_back(case: Nesting) -> Evidence | None:
    """The parts of a site lead back to its home, and its menu leads to them."""
    linking, sampled = case.linking_back, len(case.inner)
    if not case.outer or 2 * linking <= sampled or not case.is_in_navigation:
        return None
    clause = f"links back from {linking} of {sampled} sampled page{'s' * (sampled > 1)}"
    return together("links_both_ways", f"{clause} while its parent's menu leads to it")


def off_the_menu(case: Nesting) -> Evidence | None:
    """A site's menu leads to its named parts. A platform's does not lead to its accounts."""
    if case.is_off_the_menu:
        return apart("off_the_menu", "is missing from its parent's menu")
    return None


def nothing_around(case: Nesting) -> Evidence | None:
    """A host with no front page is seldom one site."""
    if case.inner.front and not case.outer:
        return apart("nothing_around", "has a front page, while its host shows none")
    return None


def outgrows(case: Nesting) -> Evidence | None:
    """An umbrella's few pages do not own the far larger project below them."""
    if not case.outer or case.shared_name or not case.own_name:
        return None
    inside = {link for link in case.inner.linked if case.inner.holds(link)}
    around = {link for link in case.outer.linked - inside if case.outer.holds(link)}
    if len(inside) >= _FAR_LARGER * max(len(around), 3):
        return apart("outgrows", "is far larger than the site around it")
    return None


def own_versions(case: Nesting) -> Evidence | None:
    """What is released on its own is a project of its own."""
    front = case.inner.front
    if front and any(map(words.is_version, front.spot[len(case.inner.prefix) :].split("/"))):
        return apart("own_versions", "has versions of its own")
    return None


def edition(case: Nesting) -> Evidence | None:
    """A date archive wears its site's name. An edition puts the year in its own."""
    if case.edition_year and len(case.inner) > 1:
        clause = f"names the year {case.edition_year} in its titles as an edition does"
        return apart("edition", clause)
    return None


def generated_reference(case: Nesting) -> Evidence | None:
    """Javadoc, Doxygen and the like bring their own design and never link back."""

    def is_generated(page: Look) -> bool:
        return any(map(_REFERENCE_FILES.search, (*page.stylesheets, *page.links[:15])))

    if case.outer and not case.shares_stylesheets and case.inner.mostly(is_generated):
        clause = "is generated reference documentation"
        name = "own_reference" if case.shares_brand else "generated_reference"
        return together(name, clause, is_conclusive=case.shares_brand)
    return None


def lone_page(case: Nesting) -> Evidence | None:
    """A demo, a slide show or a profile is a page of a site, however it looks."""
    page = case.inner.pages[0]
    if len(case.inner) != 1 or page.spot != case.inner.prefix:
        return None
    if any(case.inner.holds(link) and link != page.spot for link in page.links):
        return None
    # Somebody's one-page site links anywhere but home.
    leads_away = not all(map(case.outer.holds, page.links))
    if case.listed_in and leads_away and not any(map(case.is_outer_home, page.links)):
        return None
    return together("lone_page", "shows only one page")


def plain_pages(case: Nesting) -> Evidence | None:
    """Hand-written pages differ from one another even within a site."""
    pages = [*case.inner.pages, *case.outer.pages]
    may_be_a_part = not case.listed_in or case.defers
    if case.outer and may_be_a_part and not any(p.stylesheets or p.menu for p in pages):
        return together("plain_pages", "is as plain as the pages around it")
    return None


SIGNALS = (
    stylesheets,
    site_name,
    named_after_directory,
    logo,
    shared_menu,
    shared_frame,
    own_menu,
    template,
    way_back,
    off_the_menu,
    nothing_around,
    outgrows,
    own_versions,
    edition,
    generated_reference,
    lone_page,
    plain_pages,
)
