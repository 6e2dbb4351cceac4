"""A stored site as every output reads it."""

from functools import cached_property

from sitewalk.boundary.scope import Scope
from sitewalk.content.outline.tree import Outline
from sitewalk.content.template import Template
from sitewalk.stages.kinds import judged
from sitewalk.stages.outline import outline_of
from sitewalk.stages.rank import fit_to_list, scores_of
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome

_CUT_SHORT = {
    "max-pages": "The crawl stopped at --max-pages, so pages may be missing. Raise it to go on.",
    "max-steps": "The crawl stopped at --max-steps, so pages may be missing. Raise it to go on.",
    "max-time": "The crawl stopped at --max-time, so pages may be missing. Run it again to go on.",
    "interrupted": "The crawl was interrupted, so pages may be missing. Run it again to go on.",
    "unreached": "Some URLs were not reached, so pages may be missing. Crawl again to go on.",
    "sampled": "Only the few pages that name its topic were fetched. Crawl it for the rest.",
    "needs-render": "The pages are built by JavaScript, and need a browser. Crawl again with one.",
}


class SiteView:
    """Each part is read from the store on first use, and once."""

    def __init__(self, store: Store, site: StoredSite) -> None:
        self.store = store
        self.site, decisions = judged(store, site)
        self.decisions = {decision.url: decision for decision in decisions}
        self.home = site.home
        self.cut_short = _CUT_SHORT.get(site.stopped)
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        """Note something that the output could not do."""
        self.warnings.append(message)

    @cached_property
    def fetched(self) -> list[Decision]:
        """The pages on both sides of the boundary."""
        return [d for d in self.decisions.values() if d.outcome is Outcome.PAGE]

    @cached_property
    def members(self) -> list[Decision]:
        return [decision for decision in self.fetched if decision.in_site]

    @cached_property
    def template(self) -> Template:
        return self.site.boilerplate or Template()

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.store, self.site)

    @cached_property
    def scope(self) -> Scope:
        return Scope([*self.site.rules, *self.store.corrections().get(self.home, ())])

    @cached_property
    def scores(self) -> dict[str, float]:
        return scores_of(self.store, self.site)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Each page's place in the list that `rank` prints, from 1, best first."""
        ranked = fit_to_list(self.store, self.site, self.scores)
        return {url: place for place, url in enumerate(ranked, 1)}

    @cached_property
    def links(self) -> dict[str, list[str]]:
        """The links among the site's pages."""
        return dict(self.store.links(self.home))

    @cached_property
    def outside_links(self) -> list[tuple[str, str]]:
        return self.store.outside_links(self.home)
