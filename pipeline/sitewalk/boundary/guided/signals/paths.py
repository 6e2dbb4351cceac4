"""What a section's place in the URL says about whether it is a site of its own."""

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence, apart, together
from sitewalk.boundary.guided.nesting import SHARED_HOST, Nesting


def start(case: Nesting) -> Evidence | None:
    """A section is part of its site until something shows otherwise."""
    return together("start", "")


def list_of_owners(case: Nesting) -> Evidence | None:
    """Where pages show no template, `/people/adam/` is Adam's own. `/people/` is nobody's."""
    if case.listed_in:
        if case.outer.stylesheets or case.parts_of_template or case.defers:
            return None
        return apart("entry_on_a_plain_host", f"is an entry of /{case.listed_in}/")
    names = [name for name in case.trail if not words.is_term(name)]
    if names and words.is_list_of_owners(names[-1]) and not case.parameter:
        return together("list_of_owners", "is named like a list of people, projects or courses")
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
        return together("usual_part", f"is a usual part of a site (/{name}/) {tie}")
    return together("usual_name", f"is named like a usual part of a site (/{name}/)")


def deep(case: Nesting) -> Evidence | None:
    """A host gives other sites its top directories, or those of a list of owners."""
    if len(case.trail) > 1 and case.outer and not (case.listed_in or case.is_account):
        return together("deep", f"lies in /{case.trail[0]}/, which is a part of the site")
    return None


def siblings(case: Nesting) -> Evidence | None:
    """Where nearly every directory is a site, one more is no surprise."""
    sites = case.siblings_that_are_sites
    if case.is_among_sites:
        return apart("among_sites", f"stands beside {sites} sites like it", case.surest_sibling)
    return None


SIGNALS = (start, list_of_owners, usual_part, deep, siblings)
