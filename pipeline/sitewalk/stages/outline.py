"""The outline of a stored site: worked out on first use, and kept until the site is next saved."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import msgpack

from sitewalk.content.outline.tree import Outline
from sitewalk.content.template import Template
from sitewalk.stages.kinds import judged
from sitewalk.store.batches import batched
from sitewalk.store.facts import metadata_in
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.compression import pack, unpack

_TRIED = 20


def outline_of(store: Store, site: StoredSite) -> Outline:
    if packed := store.derived("outline", site.home).get(site.home):
        return msgpack.decode(unpack(packed), type=Outline)
    outline = work_out(store, *judged(store, site))
    store.save_derived("outline", {site.home: pack(msgpack.encode(outline))})
    return outline


def work_out(store: Store, site: StoredSite, decisions: Iterable[Decision]) -> Outline:
    from sitewalk.content.outline.arranging import arrange
    from sitewalk.content.outline.survey import Member, Survey

    members, ends = {}, {}
    for page in decisions:
        if page.kind in ("content", "listing") or page.url == site.home:
            members[page.url] = Member(page.title, page.kind == "content")
        elif end := page.same_as or page.copy_of:
            ends[page.url] = end
    survey = Survey(site.home, members, ends, site.boilerplate or Template())
    for read in store.pages(sorted(members, key=lambda url: url != site.home)):
        survey.add(read)
    return arrange(survey, partial(_declared, store))


def _declared(store: Store, urls: Sequence[str]) -> dict[str, str]:
    """This parses HTML, so a few pages from all over show first whether it is worth it."""

    def read(some: Sequence[str]) -> dict[str, str]:
        bodies = (each for batch in batched(some, _TRIED) for each in store.bodies(batch).items())
        named = ((url, metadata_in(body, kind).section) for url, (kind, body) in bodies)
        return {url: section for url, section in named if section}

    tried = read(urls[:: 1 + len(urls) // _TRIED])
    return read(urls) if tried and len(urls) >= _TRIED else tried
