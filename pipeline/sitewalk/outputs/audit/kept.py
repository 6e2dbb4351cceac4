"""The last check of a site, kept for its report until a crawl or a change of its pages."""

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


def keep(view: SiteView, audit: Audit) -> None:
    numbers = {page.url: number for number, page in enumerate(view.members)}
    kept = _Kept(
        _hash_of(view),
        datetime.now(UTC),
        [dataclasses.replace(each, found_on=[]) for each in audit.problems],
        [np.array([numbers[u] for u in p.found_on], _NUMBER).tobytes() for p in audit.problems],
        audit.notes,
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
    if kept.pages != _hash_of(view):
        return None
    for problem, numbers in zip(kept.problems, kept.found_on, strict=True):
        problem.found_on.extend(view.members[n].url for n in np.frombuffer(numbers, _NUMBER))
    return LastCheck(Audit(kept.problems, kept.notes), kept.at)


def _hash_of(view: SiteView) -> str:
    return sha256(msgpack.encode([(page.url, page.digest) for page in view.members])).hexdigest()
