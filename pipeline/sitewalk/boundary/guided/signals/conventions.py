"""Conventions of the web that explain why a section looks as it does."""

import re

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence, apart, explaining, together
from sitewalk.boundary.guided.nesting import Nesting

_TABS = range(2, 13)


def account(case: Nesting) -> Evidence | None:
    """`~adam` and `@adam` belong to Adam, whatever theme the host gives him."""
    if case.is_account:
        return explaining(apart("account", "is named like a personal account"))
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
        return explaining(apart("account_tabs", clause))
    clause = f"has its own name and tabs, but lies in /{holder}/, which is in the site's menu"
    return explaining(apart("tabs_under_the_menu", clause))


def companion(case: Nesting) -> Evidence | None:
    """One application may use two prefixes, as MediaWiki does `/wiki/` and `/w/`."""
    if case.companion is None:
        return None
    prefix, judgement = case.companion
    clause = f"has the name and design of {prefix}/"
    if judgement.is_separate:
        return explaining(apart("follows_a_site", clause, judgement.confidence))
    return explaining(together("follows_a_part", clause, judgement.confidence))


def version(case: Nesting) -> Evidence | None:
    """Each version of a manual is built on its own, and looks like a site. `/dev/` may be one."""
    if case.listed_in or not any(map(words.is_version, case.trail)):
        return None
    if not words.is_version(case.name):
        return explaining(together("in_a_version", "lies in a version"))
    is_borne_out = (
        "." in case.name
        or case.shares_brand
        or case.names_outer_directory
        or not case.outer
        or case.inner.mostly(lambda page: re.search(r"\d\.\d", page.heading))
    )
    if is_borne_out:
        return explaining(together("version", "is a version"))
    return together("version_name", "is named like a version")


def translation(case: Nesting) -> Evidence | None:
    """A translation has its own menu and home, and often its own name. `/cs/` may be computing."""
    if not case.inner:
        return None
    code = re.split("[-_]", case.name.lower())[0]
    is_declared = case.inner.mostly(lambda page: page.language == code)
    if words.is_language(case.name, code if is_declared else ""):
        is_named = any(case.inner.prefix in page.translations for page in case.outer.pages)
        if is_declared or is_named or not case.outer or case.is_in_another_language:
            return explaining(together("translation", "is the site in one language"))
        if len(case.name) > 2 or code == "en":  # No department or project is called that.
            return explaining(together("language_name", "is named like a language"))
        return None
    is_foreign = case.outer.language and case.inner.language and case.is_in_another_language
    if is_foreign and case.shares_stylesheets and not case.listed_in:
        return explaining(
            together("other_language", "is in another language with its parent's design")
        )
    return None


def entrance(case: Nesting) -> Evidence | None:
    """A root page that only says "Enter", or only holds frames, belongs with what it leads to."""
    front = case.outer.front
    if front is None or not case.inner:
        return None
    only_way = together("entrance", "is all that its parent's front page leads to")
    if front.is_brief:
        if any(map(case.inner.holds, front.frames)):
            return explaining(together("entrance", "fills the frames of the front page"))
        ways = [link for link in front.links if case.outer.holds(link) and link != front.spot]
        is_near = not case.listed_in and len(case.trail) <= 1
        if ways and all(map(case.inner.holds, ways)) and is_near:
            return explaining(only_way)
    return only_way if _is_empty_without(case) and any(map(case.inner.holds, front.links)) else None


def _is_empty_without(case: Nesting) -> bool:
    """Whether the parent has the section's design, and besides it only views of its front page."""
    inner, outer = case.inner, case.outer
    if not case.shares_stylesheets or case.parameter or case.is_account:
        return False
    around = (link for link in outer.linked if outer.holds(link) and not inner.holds(link))
    return all(outer.is_front(link.partition("?")[0].rstrip("/")) for link in around)


def no_front_page(case: Nesting) -> Evidence | None:
    """A directory that only holds other directories is a way to them."""
    if not case.inner or case.inner.has_a_page_of_its_own:
        return None
    if case.listed_in or case.parameter or case.is_account:
        return None
    return explaining(together("no_front_page", "has no page of its own"))


def inside_a_project(case: Nesting) -> Evidence | None:
    """Hosts are shared. A person's directory is not, and a project's seldom is.

    A project's modules are in its menu or bear its name. A lab in a department may do neither.
    """
    if not case.is_within_project or case.listed_in or case.is_account:
        return None
    if case.edition_year and not case.is_within_personal:
        return None
    clause = "lies within one owner's directory"
    is_named_as_part = (
        case.shares_brand or case.names_outer_directory or any(map(words.only_divides, case.trail))
    )
    is_alone = len(case.inner) == 1 and not (case.shared_name or case.is_in_navigation)
    may_be_a_site = case.has_own_identity or (is_alone and case.own_name)
    if case.is_within_personal:
        return explaining(together("in_an_account", clause))
    if is_named_as_part or not may_be_a_site:
        return explaining(together("module", clause))
    if is_alone or case.is_off_the_menu:
        return together("stranger_in_a_project", clause)
    return explaining(together("module_in_the_menu", clause))


def unseen(case: Nesting) -> Evidence | None:
    """Where nearly every directory is a site, so is the next, and it need not be sampled."""
    if case.inner or case.is_account:
        return None
    if case.is_among_sites:
        clause = f"stands beside {case.siblings_that_are_sites} sites like it"
        return explaining(apart("unseen_sibling", clause, case.surest_sibling))
    return together("unseen", "shows no page of its own")


SIGNALS = (
    account,
    account_tabs,
    version,
    translation,
    entrance,
    companion,
    no_front_page,
    inside_a_project,
    unseen,
)
