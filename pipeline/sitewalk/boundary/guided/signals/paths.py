"""What a directory's place in the URL says about whether it is a site of its own."""

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence
from sitewalk.boundary.guided.nesting import Nesting


def account(case: Nesting) -> Evidence | None:
    """`~adam` and `@adam` belong to Adam, whatever theme the host gives him."""
    return Evidence(20, "is named like a personal account") if case.is_account else None


def list_of_owners(case: Nesting) -> Evidence | None:
    """`/people/adam/` is Adam's own unless it looks like the site. `/people/` is nobody's."""
    if case.listed_in:
        weight = 1.5 if case.shares_stylesheets else 3
        return Evidence(weight, f"is an entry of /{case.listed_in}/")
    if any(map(words.is_list_of_owners, case.trail[-2:])) and not case.inner.mostly(
        lambda page: page.stylesheets
    ):
        return Evidence(-3, "is named like a list of people, projects or courses")
    return None


def version(case: Nesting) -> Evidence | None:
    """Each version of a manual is built on its own, and looks like a site."""
    if not case.listed_in and any(map(words.is_version, case.trail)):
        return Evidence(-9, "is named like a version")
    return None


def usual_part(case: Nesting) -> Evidence | None:
    """Docs, blogs and shops are often made with another generator than the rest."""
    if not case.outer or case.listed_in:
        return None
    if any(map(words.is_reference, case.trail)):
        return Evidence(-7, "is named like generated reference pages")
    name = next(filter(words.is_usual_part, case.trail), None)
    return Evidence(-4, f"has a usual name for a part of a site (/{name}/)") if name else None


def inside_a_project(case: Nesting) -> Evidence | None:
    """Hosts are shared. A project's or a person's directory seldom is."""
    if case.outer_is_host or case.is_account or case.listed_in:
        return None
    if case.edition_year and not case.outer_is_account:
        return None
    return Evidence(-9, "lies within one owner's directory")


def no_front_page(case: Nesting) -> Evidence | None:
    """A directory that only holds other directories is a way to them."""
    depth = case.inner.prefix.count("/")
    if case.inner.front or case.listed_in or case.is_account:
        return None
    if case.inner.count(lambda p: p.anchored_at == depth or p.spot.count("/") == depth + 1):
        return None
    return Evidence(-9, "has no page of its own")


def siblings(case: Nesting) -> Evidence | None:
    """Where nearly every directory is a site, so is the next."""
    separate = case.separate_siblings
    if separate < (4 if case.listed_in else 16) or separate < 4 * case.other_siblings:
        return None
    if words.only_divides(case.name) or any(map(case.inner.holds, case.outer.navigation)):
        return None
    weight = 3 if case.inner or case.listed_in else 13
    return Evidence(weight, f"stands beside {separate} directories that are sites of their own")


SIGNALS = (account, list_of_owners, version, usual_part, inside_a_project, no_front_page, siblings)
