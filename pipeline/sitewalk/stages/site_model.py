"""The model of a stored site, and its template."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from zlib import crc32

from sitewalk.content.template import SAMPLE, Template, learn_template
from sitewalk.crawling.finding import Finding
from sitewalk.store.links import aliases_in
from sitewalk.store.model import Decision
from sitewalk.store.protocol import Store
from sitewalk.web.page import Page

if TYPE_CHECKING:
    from sitewalk.content.site import SiteModel

_SHOW_ALL_LAYOUTS = 2_000


def model_of(store: Store, finding: Finding) -> "SiteModel":
    from sitewalk.content.site import SiteModel

    home = next(store.pages([finding.site.home]), Page(url=finding.site.home))
    model = SiteModel(home.url)
    model.aliases |= aliases_in(finding.decisions)
    model.add(home)
    # What the user has excluded still shows what the other pages are.
    members = (d for d in finding.decisions if d.in_site or (d.overruled and d.overruled.in_site))
    urls = fairly_ordered(d.url for d in members if d.url != home.url)
    for page in store.pages(urls[:_SHOW_ALL_LAYOUTS]):
        model.add(page)
    for reading in store.read_pages(model.reader(), urls[_SHOW_ALL_LAYOUTS:]):
        model.take(reading)
    model.regroup()
    return model


def learn_boilerplate(store: Store, decisions: Sequence[Decision]) -> Template:
    """The template once the kinds are known, so that no view or copy has a part in it."""
    written = fairly_ordered(d.url for d in decisions if d.kind == "content")
    listed = fairly_ordered(d.url for d in decisions if d.kind == "listing")
    sample = [*written, *listed[: len(written) // 2 + 2]][:SAMPLE]  # Lists repeat what they list.
    return learn_template(store.pages(sample))


def fairly_ordered(urls: Iterable[str]) -> list[str]:
    """By hash, so that the first are a fair sample that hardly changes as pages come and go."""
    return sorted(urls, key=lambda url: (crc32(url.encode()), url))
