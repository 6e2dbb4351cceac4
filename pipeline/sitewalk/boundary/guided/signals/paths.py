"""What a directory's place in the URL says about whether it is a site of its own."""

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence
from sitewalk.boundary.guided.nesting import SHARED_HOST, Nesting


def account(case: Nesting) -> Evidence | None:
    """`~adam` and `@adam` belong to Adam, whatever theme the host gives him."""
    return Evidence(30, "is named like a personal account") if case.is_account else None


def list_of_owners(case: Nesting) -> Evidence | None:
    """`/people/adam/` is Adam's own unless it looks like the site. `/people/` is nobody's."""
    if case.listed_in:
        return Evidence(1.5 if case.shares_stylesheets else 3, f"is an entry of /{case.listed_in}/")
    names = [name for name in case.trail if not words.is_term(name)]
    is_list = names and words.is_list_of_owners(names[-1])
    if is_list and not case.inner.mostly(lambda page: page.stylesheets):
        return Evidence(-3, "is named like a list of people, projects or courses")
    return None


def version(case: Nesting) -> Evidence | None:
    """Each version of a manual is built on its own, and looks like a site."""
    if not case.listed_in and any(map(words.is_version, case.trail)):
        return Evidence(-14, "is named like a version, or lies in one")
    return None


def usual_part(case: Nesting) -> Evidence | None:
    """Docs, blogs and shops are often made with another generator than the rest.

    On a host that other sites share, such a directory may well be one more.
    """
    name = next(filter(words.is_usual_part, case.trail), None)
    if name is None or not case.outer or case.listed_in:
        return None
    may_be_one_more = case.siblings_that_are_sites >= SHARED_HOST and not words.is_reference(name)
    if not may_be_one_more and (case.shares_brand or case.is_in_navigation):
        tie = "under its parent's name" if case.shares_brand else "in its parent's menu"
        return Evidence(-9, f"is a usual part of a site (/{name}/) {tie}")
    return Evidence(-4, f"is named like a usual part of a site (/{name}/)")


def inside_a_project(case: Nesting) -> Evidence | None:
    """Hosts are shared. A person's directory is not, and a project's seldom is.

    A project's modules are in its menu or bear its name. A lab in a department may do neither.
    """
    if not case.is_within_project or case.is_account or case.listed_in:
        return None
    if case.edition_year and not case.is_within_personal:
        return None
    is_named_as_part = (
        case.shares_brand or case.names_outer_directory or any(map(words.only_divides, case.trail))
    )
    is_stranger = case.is_off_the_menu and not is_named_as_part
    weight = -4 if is_stranger and not case.is_within_personal else -12
    return Evidence(weight, "lies within one owner's directory")


def no_front_page(case: Nesting) -> Evidence | None:
    """A directory that only holds other directories is a way to them."""
    depth = case.inner.prefix.count("/")
    if not case.inner or case.inner.front or case.listed_in or case.is_account:
        return None
    if case.inner.count(lambda page: page.anchored_at == depth or page.depth == depth):
        return None
    return Evidence(-12, "has no page of its own")


def siblings(case: Nesting) -> Evidence | None:
    """Where nearly every directory is a site, so is the next, and it need not be sampled."""
    sites = case.siblings_that_are_sites
    if sites < (4 if case.listed_in else 32) or sites < 4 * case.siblings_that_are_parts:
        return None
    if words.only_divides(case.name) or case.is_in_navigation:
        return None
    return Evidence(3 if case.inner else 7, f"stands beside {sites} sampled sites like it")


SIGNALS = (account, list_of_owners, version, usual_part, inside_a_project, no_front_page, siblings)
