"""The template that a site's texts leave out. It only grows, so untouched pages keep their text."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from sitewalk.content.template import FEWEST_PAGES, SAMPLE, Template, learn_template
from sitewalk.content.text.clocks import TextTemplate, learn_stencils
from sitewalk.stages.site_model import fairly_ordered
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.page import Page

_SHOW_STENCILS = 25


def template_of(store: Store, site: StoredSite) -> TextTemplate | None:
    """The one that its last refresh left, or else the site's own."""
    if site.template:
        return site.template
    urls = sample(store.decisions(site.home))
    pages = store.pages(urls[:_SHOW_STENCILS] if site.boilerplate else urls)
    return learnt_from(list(pages), site.boilerplate)


def learnt_from(pages: Sequence[Page], known: Template | None = None) -> TextTemplate | None:
    """None for too few pages to show one."""
    if len(pages) < FEWEST_PAGES:
        return None
    blocks = asdict(known or learn_template(pages))
    return TextTemplate(**blocks, stencils=learn_stencils(pages[:_SHOW_STENCILS]))


def sample(pages: Sequence[Decision]) -> list[str]:
    urls = (page.url for page in pages if page.in_site and page.kind not in ("copy", "utility"))
    return fairly_ordered(urls)[:SAMPLE]


def grown(old: TextTemplate, learnt: TextTemplate, earlier_pages: Iterable[Page]) -> TextTemplate:
    """`old`, with what `learnt` has that none of the earlier pages did."""
    keys, margins = set(learnt.keys - old.keys), set(learnt.margins - old.margins)
    for page in earlier_pages if keys or margins else ():
        keys.difference_update(block.key for block in page.blocks)
        margins = {m for m in margins if not any(f"{p}/".startswith(f"{m}/") for p in page.places)}
        if not (keys or margins):
            break
    return replace(old, keys=old.keys | keys, margins=old.margins | margins)
