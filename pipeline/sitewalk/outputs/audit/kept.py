"""The last check of a site, kept for its report until the next crawl."""

import dataclasses
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from msgspec import Struct, msgpack
from msgspec.structs import replace

from sitewalk.outputs.audit.problem import Audit, Problem
from sitewalk.outputs.view import SiteView
from sitewalk.store.codec import DamageError, noticing_damage
from sitewalk.web.compression import pack, unpack

_NUMBER = "<u4"


class LastCheck(NamedTuple):
    audit: Audit
    at: datetime


class _Kept(Struct):
    """Stores keep this by field name: never rename one."""

    pages: str
    """A hash of the pages that it holds for."""
    at: datetime
    problems: list[Problem]
    found_on: list[bytes]
    """Each problem's pages, by number."""
    notes: list[str]
    members: list[tuple[str, str]] = []
    """The URL and digest of each page, by number. A format-2 store has only their hash."""


def keep(view: SiteView, audit: Audit) -> None:
    numbers = {page.url: number for number, page in enumerate(view.members)}
    kept = _Kept(
        _hash_of(view),
        datetime.now(UTC),
        [dataclasses.replace(each, found_on=[]) for each in audit.problems],
        [np.array([numbers[u] for u in p.found_on], _NUMBER).tobytes() for p in audit.problems],
        list(filter(None, [audit.failure, *audit.notes])),
        _members(view),
    )
    store = view.store
    if site := store.site(view.home):  # As it is now: a crawl may have ended meanwhile.
        checked = replace(site, last_check=pack(msgpack.encode(kept)))
        store.save_kinds(checked, store.decisions(site.home))


def last_check(view: SiteView) -> LastCheck | None:
    if view.site.last_check is None:
        return None
    try:
        with noticing_damage():
            kept = msgpack.decode(unpack(view.site.last_check), type=_Kept)
    except DamageError:  # The report then asks for a new check.
        return None
    now = set(_members(view))
    members = kept.members or (_members(view) if kept.pages == _hash_of(view) else [])
    if now.isdisjoint(members):
        return None
    # After a correction, what it found on the pages that are left still holds.
    problems = []
    for problem, numbers in zip(kept.problems, kept.found_on, strict=True):
        holders = (members[n] for n in np.frombuffer(numbers, _NUMBER))
        problem.found_on.extend(page[0] for page in holders if page in now)
        rule = view.scope.rule_for(problem.url) if "://" in problem.url else None
        is_excluded = rule and rule.is_correction and not rule.include
        if (problem.found_on or not numbers) and not is_excluded:
            problems.append(problem)
    return LastCheck(Audit(problems, kept.notes), kept.at)


def _members(view: SiteView) -> list[tuple[str, str]]:
    return [(page.url, page.digest) for page in view.members]


def _hash_of(view: SiteView) -> str:
    return sha256(msgpack.encode(_members(view))).hexdigest()
