"""How many more requests one answer earns for its URL pattern. Earning 1 keeps a pattern going."""

from sitewalk.content.kinds import Judgement
from sitewalk.content.patterns import Shape
from sitewalk.content.site import SiteModel
from sitewalk.crawling.sampling.pattern import FOR_CONTENT, Gave, first_requests
from sitewalk.web.fetch import Fetch, Outcome

_UNSURE_FROM = 0.2
TRUSTED = 2.0
_PATIENCE = 0.75  # A pattern of such pages gets four times its first requests.
_LONGEST_GAP = 50
"""A series ends after about so many pages that say nothing."""
_LASTING_REFUSALS = (401, 402, 403, 405, 451, 500, 501)


def of_no_page(fetch: Fetch, shape: Shape) -> Gave:
    """A dead link to a plain path costs nothing, since the site's owner wants to hear of each."""
    if fetch.target:
        return "copy"
    if fetch.outcome in (Outcome.FILE, Outcome.SITEMAP) and fetch.status:
        return "file"
    is_lasting = fetch.outcome is Outcome.BROKEN or fetch.status in _LASTING_REFUSALS
    if is_lasting and not shape.is_plain:
        return "nothing"
    return "untried"


def at_a_glance(model: SiteModel, url: str, *, is_trusted: bool) -> tuple[Gave, float]:
    """Plain paths and proven patterns are trusted: they go on while they say anything new."""
    if model.is_blank(url):
        shape = model.shape(url)
        is_a_series = shape.is_plain or (len(shape.traits) == 1 and url[-1].isdigit())
        return "blank", is_a_series * (1 - first_requests(shape) / _LONGEST_GAP)
    return "page", TRUSTED * is_trusted


def of_a_page(model: SiteModel, url: str, judgement: Judgement) -> tuple[Gave, float]:
    gave, earning = at_a_glance(model, url, is_trusted=False)
    if gave == "blank":
        return gave, earning
    shape, page = model.shape(url), model.pages[url]
    if shape.tail and model.is_a_revision(url):
        return "copy", 0  # Each may differ a little, and there is no end of them.
    if judgement.chance >= _UNSURE_FROM and (judgement.has_news or shape.is_plain):
        return judgement.kind, max(1, FOR_CONTENT * judgement.chance)
    if judgement.kind == "content":
        return "blank", 0
    if original := model.page_at(judgement.copy_of):
        # Another version of a manual has some pages of its own, unless it says otherwise.
        is_version = bool(shape.tail) and original.title == page.title and not page.canonical
        return "copy", float(is_version and shape.pattern.count("*") == 1)
    if shape.is_plain:
        return judgement.kind, 1
    names_a_thing = (len(shape.traits) == 1 and shape.pattern.endswith("=*")) or shape.is_numbered
    return judgement.kind, _PATIENCE * (judgement.kind == "listing" and names_a_thing)
