"""Divides an archive into its sites, with no seed, by ordinary crawls from the top down."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import takewhile

from msgspec.structs import replace

from sitewalk.boundary.guided import GuidedWalk
from sitewalk.boundary.scope import Scope
from sitewalk.boundary.walk import Corrections
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.finding import Finding
from sitewalk.errors import InputError
from sitewalk.options import CrawlOptions
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page
from sitewalk.web.urls import place, without_index


def split_sites(
    urls: Iterable[str], fetch: Callable[[str], Fetch], corrections: Corrections | None = None
) -> Iterator[Finding]:
    """The sites among `urls`, as `crawl` finds them but with the pages that nothing links to.

    No page is in two sites. `fetch` is asked for some URLs several times, and for some not listed.
    """
    archived = sorted(set(urls), key=lambda url: (place(url), url))

    def start(seed: Page, options: CrawlOptions, corrections: Corrections) -> GuidedWalk:
        return _ArchiveWalk(seed, options.seed_is_home, corrections, archived)

    def crawl_from(seed: str, *, seed_is_home: bool) -> Finding | None:
        options = CrawlOptions(max_pages=len(archived) + 1, seed_is_home=seed_is_home)
        try:
            crawl = Crawl(seed, options, corrections, start)
        except InputError:  # An archive can hold a host that no server could have.
            return None
        while not crawl.stopped:
            crawl.receive(fetch(crawl.wanted.popleft()))
        return crawl.finding()

    homes: dict[str, str] = {}
    placed: set[str] = set()
    for seed in sorted(archived, key=_height):
        if seed in placed or fetch(seed).page is None:
            continue
        finding = crawl_from(seed, seed_is_home=False)
        if finding and finding.site.home in homes:
            # The site around it has left this page out, and that judgement stands.
            finding = crawl_from(seed, seed_is_home=True)
        if finding is None or finding.site.home in homes:
            continue
        finding = _less_pages_of(homes, finding)
        members = {decision.url for decision in finding.decisions if decision.in_site}
        homes |= dict.fromkeys(members, finding.site.home)
        placed |= members
        placed.update(
            decision.url
            for decision in finding.decisions
            if decision.same_as in members
            or decision.outcome in (Outcome.SKIPPED, Outcome.UNREACHABLE)
        )
        yield finding


class _ArchiveWalk(GuidedWalk):
    """Takes the archive's index for one more sitemap, so that orphans find their site."""

    def __init__(
        self, seed: Page, seed_is_home: bool, corrections: Corrections, archived: list[str]
    ) -> None:
        self._archived = archived
        self._has_read_the_index = False
        super().__init__(seed, seed_is_home=seed_is_home, corrections=corrections)

    def next_url(self) -> str | None:
        url = super().next_url()
        if url is None and not self._requests.out and not self._has_read_the_index:
            self._has_read_the_index = True
            self._read_the_index()
            return super().next_url()
        return url

    def _read_the_index(self) -> None:
        rules = self.boundary().rules
        scope = Scope(rules)
        for prefix in (rule.prefix.removesuffix("/") for rule in rules if rule.include):
            self.suggest(filter(scope.contains, self._starting_with(prefix)))

    def _starting_with(self, prefix: str) -> Iterator[str]:
        first = bisect_left(self._archived, prefix, key=place)
        following = (self._archived[index] for index in range(first, len(self._archived)))
        return takewhile(lambda url: place(url).startswith(prefix), following)


def _height(url: str) -> tuple[int, int, int]:
    """Front pages come before what lies below them, and a domain before its subdomains."""
    location = place(without_index(url))
    depth = location.removesuffix("/").count("/") + ("?" in location)
    return depth, location.partition("/")[0].count("."), len(url)


def _less_pages_of(homes: Mapping[str, str], finding: Finding) -> Finding:
    decisions = [
        replace(decision, in_site=False, reason=f"Out: it belongs to {homes[decision.url]}")
        if decision.in_site and decision.url in homes
        else decision
        for decision in finding.decisions
    ]
    pages = sum(decision.in_site for decision in decisions)
    return Finding(replace(finding.site, pages=pages), decisions)
