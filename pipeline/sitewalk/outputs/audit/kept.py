"""The last check of a site, kept for its report for as long as its pages stay the same."""

from datetime import UTC, datetime
from hashlib import sha256

from msgspec import Struct, msgpack
from msgspec.structs import replace

from sitewalk.outputs.audit.problem import Audit
from sitewalk.outputs.view import SiteView
from sitewalk.store.codec import DamageError, noticing_damage
from sitewalk.web.compression import pack, unpack


class LastCheck(Struct, frozen=True):
    audit: Audit
    at: datetime
    pages: str
    """A hash of the pages that it holds for."""


def keep(view: SiteView, audit: Audit) -> None:
    packed = pack(msgpack.encode(LastCheck(audit, datetime.now(UTC), _hash_of(view))))
    store = view.store
    if site := store.site(view.home):  # As it is now: a crawl may have ended meanwhile.
        store.save_kinds(replace(site, last_check=packed), store.decisions(site.home))


def last_check(view: SiteView) -> LastCheck | None:
    if view.site.last_check is None:
        return None
    try:
        with noticing_damage():
            kept = msgpack.decode(unpack(view.site.last_check), type=LastCheck)
    except DamageError:
        return None
    return kept if kept.pages == _hash_of(view) else None


def _hash_of(view: SiteView) -> str:
    return sha256(msgpack.encode([(page.url, page.digest) for page in view.members])).hexdigest()
