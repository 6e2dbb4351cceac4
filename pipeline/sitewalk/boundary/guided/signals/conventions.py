"""Conventions of the web that settle what a section is, however its pages look.

The first that applies is weighed alone.
"""

import re

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence, apart, together
from sitewalk.boundary.guided.nesting import Nesting

_TABS = range(2, 13)


def account(case: Nesting) -> Evidence | None:
    """`~adam` and `@adam` belong to Adam, whatever theme the host gives him."""
    if case.is_account:
        return apart("account", "is named like a personal account", is_conclusive=True)
    return None


def account_tabs(case: Nesting) -> Evidence | None:
    """An account on a platform wears the platform's design, but has its own name and tabs.

    So may a product in a shop, which must not be cut out of it. Only a seed there tells them apart.
    """
    if not case.holds_seed or not 1 <= len(case.trail) <= 2 or case.parameter:
        return None
    if case.parts_of_template < 2 or case.is_in_navigation or words.only_divides(case.name):
        return None
    below = (
        link[len(case.inner.prefix) + 1 :]
        for link in case.inner.repeated_links
        if case.inner.holds(link)
    )
    tabs = [tab for tab in below if re.fullmatch(r"[^/?\d]+", tab)]
    if len(tabs) not in _TABS or not case.leading_name or any(map(words.is_term, case.trail)):
        return None
    clause = (
        f'starts its titles with "{case.leading_name}" and has its own tabs, as an account does'
    )
    holder = case.trail[0]
    top = f"{case.outer.prefix}/{holder}"
    is_listed = len(case.trail) > 1 and (top in case.inner.navigation or case.outer.leads_into(top))
    if words.holds_accounts(holder) or not is_listed:
        return apart("account_tabs", clause, is_conclusive=True)
    clause = f"has its own name and tabs, but lies in /{holder}/, which is in the site's menu"
    return Evidence("tabs_under_the_menu", 0, clause, is_conclusive=True)


def twin(case: Nesting) -> Evidence | None:
    """One application may use two prefixes, as MediaWiki does `/wiki/` and `/w/`."""
    if case.twin is None:
        return None
    prefix, is_site = case.twin
    clause = f"has the name and design of {prefix}/, where its menu leads"
    if is_site:
        return apart("twin_of_a_site", clause, is_conclusive=True)
    return together("twin_of_a_part", clause, is_conclusive=True)


def version(case: Nesting) -> Evidence | None:
    """Each version of a manual is built on its own, and looks like a site."""
    if not case.listed_in and any(map(words.is_version, case.trail)):
        return together("version", "is named like a version, or lies in one", is_conclusive=True)
    return None


def translation(case: Nesting) -> Evidence | None:
    """A translation has its own menu and home, and often its own name."""
    code = re.split("[-_]", case.name.lower())[0]
    if case.inner.mostly(lambda page: page.language == code and words.is_language(case.name, code)):
        return together("translation", "is the site in one language", is_conclusive=True)
    is_akin = case.shares_stylesheets or case.shares_brand or not case.outer
    if words.is_language(case.name) and (is_akin or not case.inner.count(lambda p: p.language)):
        return together("translation", "is named like a language", is_conclusive=True)
    language = case.outer.pages[0].language if case.outer else ""
    is_foreign = language and case.inner.mostly(lambda page: page.language not in ("", language))
    if is_foreign and case.shares_stylesheets and not case.listed_in:
        clause = "is in another language with its parent's design"
        return together("translation", clause, is_conclusive=True)
    return None


def entrance(case: Nesting) -> Evidence | None:
    """A root page that only says "Enter", or only holds frames, belongs with what it leads to."""
    front = case.outer.front
    if front is None or not front.is_brief or not case.inner:
        return None
    if any(map(case.inner.holds, front.frames)):
        return together("entrance", "fills the frames of the front page", is_conclusive=True)
    ways = [link for link in front.links if case.outer.holds(link) and link != front.spot]
    if ways and all(map(case.inner.holds, ways)) and not case.listed_in and len(case.trail) <= 1:
        clause = "is all that its parent's front page leads to"
        return together("entrance", clause, is_conclusive=True)
    return None


def no_front_page(case: Nesting) -> Evidence | None:
    """A directory that only holds other directories is a way to them."""
    depth = case.inner.prefix.count("/")
    if not case.inner or case.inner.front or case.listed_in or case.parameter:
        return None
    if case.inner.count(lambda page: page.anchored_at == depth or page.depth == depth):
        return None
    return together("no_front_page", "has no page of its own", is_conclusive=True)


def inside_a_project(case: Nesting) -> Evidence | None:
    """Hosts are shared. A person's directory is not, and a project's seldom is.

    A project's modules are in its menu or bear its name. A lab in a department may do neither.
    """
    if not case.is_within_project or case.listed_in:
        return None
    if case.edition_year and not case.is_within_personal:
        return None
    clause = "lies within one owner's directory"
    is_named_as_part = (
        case.shares_brand or case.names_outer_directory or any(map(words.only_divides, case.trail))
    )
    is_alone = len(case.inner) == 1 and not (case.shared_name or case.is_in_navigation)
    may_be_a_site = case.has_own_identity or (is_alone and case.own_name)
    if is_named_as_part or case.is_within_personal or not may_be_a_site:
        return together("module", clause, is_conclusive=True)
    if is_alone or case.is_off_the_menu:
        return together("stranger_in_a_project", clause)
    return together("module_in_the_menu", clause, is_conclusive=True)


def unseen(case: Nesting) -> Evidence | None:
    """Where nearly every directory is a site, so is the next, and it need not be sampled."""
    if case.inner:
        return None
    if case.is_among_sites:
        clause = f"stands beside {case.siblings_that_are_sites} sampled sites like it"
        return apart("unseen_sibling", clause, is_conclusive=True)
    return together("unseen", "shows no page of its own", is_conclusive=True)


SIGNALS = (
    account,
    account_tabs,
    version,
    translation,
    entrance,
    twin,
    no_front_page,
    inside_a_project,
    unseen,
)
