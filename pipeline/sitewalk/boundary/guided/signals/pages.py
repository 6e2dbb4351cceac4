"""What a section's pages show about whether it is a site of its own."""

import re

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence, apart, explaining, together
from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.nesting import SHARED_HOST, Nesting, letters
from sitewalk.boundary.guided.places import domain_of, host_of

_REFERENCE_FILES = re.compile(
    r"/(?:doxygen\.css|rdoc\.css|haddock[^/]*\.css|rustdoc[^/]*\.css"
    r"|(?:help-doc|deprecated-list|allclasses[\w-]*|overview-frame|class_list)\.html)$"
)
_RELEASE = re.compile(r"\b\d+(?:\.\d+){2,}\b")
_FAR_LARGER = 3
_FEW = 4


def stylesheets(case: Nesting) -> Evidence | None:
    """Stylesheets of its own show nothing: every tool that makes a part brings some."""
    if case.shares_stylesheets:
        return together("shared_stylesheets", "uses its parent's stylesheets")
    return None


def shared_name(case: Nesting) -> Evidence | None:
    """A name of its own shows nothing alone: every album and every book has a title."""
    if case.shared_name and not (case.own_name and case.has_own_menu):
        return together("shared_name", f'carries the name "{case.shared_name}"')
    return None


def named_as_a_part(case: Nesting) -> Evidence | None:
    """ "Acme User Guide" is Acme's guide. The "Kite User Guide" may be all that Kite has."""
    if not case.outer or case.siblings_that_are_sites >= SHARED_HOST:
        return None
    if case.own_name and words.names_a_part(case.own_name):
        name = "branded_part" if case.shares_brand else "named_as_a_part"
        return together(name, "is titled like a part of a site")
    return None


def identity(case: Nesting) -> Evidence | None:
    """A name or a menu alone is any section's. A part in its site's theme has its site's menu."""
    if not case.has_own_identity:
        return None
    name = "identity_in_one_theme" if case.shares_stylesheets else "identity"
    name = "identity_under_one_bar" if case.repeats_menu else name
    return apart(name, f'has its own name "{case.own_name}" and menu')


def named_elsewhere(case: Nesting) -> Evidence | None:
    """A project's pages all link to its repository or its profile, which bear its name."""
    if words.only_divides(case.name) or words.is_no_name(case.name):
        return None
    for link in case.inner.repeated_links:
        is_away = domain_of(link) != domain_of(case.inner.prefix)
        if is_away and case.name.lower() in link.lower().split("/")[1:3]:
            return apart("named_elsewhere", f"links to a home of its own at {host_of(link)}")
    return None


def named_after_directory(case: Nesting) -> Evidence | None:
    """A project's or a person's directory is called what its pages call their site."""
    name = letters(case.name)
    if len(case.inner) < 2 or len(name) < 3 or words.only_divides(case.name):
        return None
    if name in letters(case.shared_name or "") or words.is_no_name(case.name):
        return None
    if case.inner.mostly(lambda page: name in letters(page.heading)):
        return apart("named_after_directory", "is named in its titles")
    return None


def logo(case: Nesting) -> Evidence | None:
    """Where the logo leads is where the pages think their home is."""
    if case.has_own_logo:
        # With no menu beside it, it is the button between "previous" and "next".
        if case.has_own_menu or len(case.inner) < 2:
            is_themed = case.shares_stylesheets and case.own_name
            name = "own_logo_in_one_theme" if is_themed else "own_logo"
            return apart(name, "has a logo that leads to its own front page")
        return None
    return together("parents_logo", "has its parent's logo") if case.has_outer_logo else None


def shared_menu(case: Nesting) -> Evidence | None:
    """One site has one navigation."""
    if case.repeats_menu:
        return together("shared_menu", "repeats its parent's menu")
    around = [link for link in case.inner.likely_menu if case.outer.holds(link)]
    leaving = [link for link in around if not case.inner.holds(link)]
    staying = len(around) - len(leaving)
    if case.has_own_identity:  # Sister projects list one another.
        leaving = [link for link in leaving if not _is_sister(link, case.inner.prefix)]
    if len(leaving) >= 3 and len(leaving) > 2 * staying:
        return together("menu_leads_out", "has a menu that leads to the pages around it")
    return None


def _is_sister(link: str, prefix: str) -> bool:
    folder, _, name = link.rpartition("/")
    return folder == prefix.rpartition("/")[0] and name.replace("-", "").isalnum()


def shared_frame(case: Nesting) -> Evidence | None:
    """A sister may borrow a top bar. Only a part has all the links to other sites as well."""
    away = set([link for link in case.outer.likely_navigation if not case.outer.holds(link)][:10])
    enough = max(3, 0.7 * len(away))
    if case.inner.mostly(lambda page: len(away.intersection(page.links)) >= enough):
        return together("shared_frame", "repeats its parent's links to other sites")
    return None


def own_menu(case: Nesting) -> Evidence | None:
    """A submenu beside its parent's menu shows nothing: many sections have one."""
    if case.has_own_menu and not (case.repeats_menu or case.has_own_identity):
        return apart("own_menu", "has its own menu")
    return None


def template(case: Nesting) -> Evidence | None:
    """Of name, stylesheets, menu and logo, any three say more together than each alone."""
    if case.parts_of_template + case.has_outer_logo >= 3:
        return together("parents_template", "wears its parent's template")
    return None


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
    if not case.outer or case.repeats_menu or not case.own_name or not case.has_own_menu:
        return None
    inside = case.known_pages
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


def same_release(case: Nesting) -> Evidence | None:
    """The volumes of a manual come out together. Sister projects each count their own releases."""
    theirs = {number for page in case.outer.pages for number in _RELEASE.findall(page.heading)}
    if case.inner.mostly(lambda page: theirs.intersection(_RELEASE.findall(page.heading))):
        return together("same_release", "has its parent's release number in its titles")
    return None


def edition(case: Nesting) -> Evidence | None:
    """A date archive wears its site's name. An edition puts the year in its own."""
    if case.edition_year and len(case.inner) > 1:
        clause = f"names the year {case.edition_year} in its titles as an edition does"
        return apart("edition", clause)
    return None


def generated_reference(case: Nesting) -> Evidence | None:
    """Javadoc, Doxygen and the like bring their own design and never link back."""

    def is_generated(page: Fingerprint) -> bool:
        return any(map(_REFERENCE_FILES.search, (*page.stylesheets, *page.links[:15])))

    if case.outer and not case.shares_stylesheets and case.inner.mostly(is_generated):
        clause = "is generated reference documentation"
        if case.shares_brand:
            return explaining(together("own_reference", clause))
        return together("generated_reference", clause)
    return None


def photos(case: Nesting) -> Evidence | None:
    """An album that a tool made has a title, a style and buttons, but no owner of its own."""
    pages = case.inner.inner_pages
    if case.outer and 2 * sum(page.is_photo for page in pages) > len(pages):
        return explaining(together("photos", "is a set of photos"))
    return None


def sequence(case: Nesting) -> Evidence | None:
    """Chapters, slides and messages lead to the one before and the next. A site has a menu."""
    pages, inner = case.inner.inner_pages, case.inner
    if not case.outer or len(pages) < 2 or case.has_own_menu:
        return None
    if case.listed_in and not case.outer.stylesheets:
        return None  # Hand-written pages of a person lead from one to the next, too.
    fixed = {inner.prefix, *inner.constant(inner.repeated_links)}
    leading_on = sum(any(map(inner.holds, set(page.links) - fixed - {page.spot})) for page in pages)
    if leading_on == len(pages):
        return together("sequence", "only leads from one page to the next")
    return None


def few_pages(case: Nesting) -> Evidence | None:
    """Three pages that link to each other look as if they had a menu."""
    if not case.outer or case.listed_in or (case.own_name and case.inner.menu):
        return None
    if 1 < len(case.inner) <= len(case.known_pages) <= _FEW:
        return together("few_pages", "has only a few pages")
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
    return explaining(together("lone_page", "shows only one page"))


def plain_pages(case: Nesting) -> Evidence | None:
    """Hand-written pages differ from one another even within a site."""
    pages = [*case.inner.pages, *case.outer.pages]
    may_be_a_part = not case.is_account and (not case.listed_in or case.defers)
    if case.outer and may_be_a_part and not any(p.stylesheets or p.menu for p in pages):
        return together("plain_pages", "is as plain as the pages around it")
    return None


SIGNALS = (
    stylesheets,
    shared_name,
    named_as_a_part,
    identity,
    named_elsewhere,
    named_after_directory,
    logo,
    shared_menu,
    shared_frame,
    own_menu,
    template,
    off_the_menu,
    nothing_around,
    outgrows,
    own_versions,
    same_release,
    edition,
    generated_reference,
    photos,
    sequence,
    few_pages,
    lone_page,
    plain_pages,
)
