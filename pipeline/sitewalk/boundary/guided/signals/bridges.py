"""What shows that two hosts, or two directories side by side, are one site.

The signals read both sides alike, so that the seed's side does not matter.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence, apart, explaining, together
from sitewalk.boundary.guided.places import domain_of, host_of
from sitewalk.boundary.guided.sample import TOP_OF_MENU, Sample

_SHORTEST_BAR = 4


@dataclass(frozen=True)
class Pair:
    ours: Sample
    theirs: Sample

    def __iter__(self) -> Iterator[Sample]:
        return iter((self.ours, self.theirs))

    @property
    def is_on_one_host(self) -> bool:
        return host_of(self.ours.prefix) == host_of(self.theirs.prefix)

    def leads(self, source: Sample, location: str) -> bool:
        """Whether a link on `source` crosses to the other side."""
        target = self.theirs if source is self.ours else self.ours
        is_nested = target.holds(source.prefix)
        return target.holds(location) and not (is_nested and source.holds(location))


def start(pair: Pair) -> Evidence | None:
    """What lies outside a site is another site until something shows otherwise."""
    return apart("beside", "")


def framed(pair: Pair) -> Evidence | None:
    """A domain may be no more than a frame around pages that are kept elsewhere."""
    for sample in pair:
        frames = sample.front.frames if sample.front else ()
        if frames and all(pair.leads(sample, frame) for frame in frames):
            return explaining(together("framed", "fills the frames of the front page"))
    return None


def both_ways(pair: Pair) -> Evidence | None:
    """A link on every page in one direction is a blogroll or a "powered by"."""
    ours, theirs = pair
    back = theirs.count(lambda page: any(pair.leads(theirs, link) for link in page.links))
    clause = f"links back from {back} of {len(theirs)} page{'s' * (len(theirs) > 1)} read"
    if not any(pair.leads(theirs, link) for link in theirs.likely_navigation):
        return apart("one_way", clause)
    if not any(pair.leads(ours, link) for link in ours.navigation):
        return apart("one_way", "is missing from the site's navigation")
    return together("both_ways", f"{clause} while the site's navigation leads to it")


def one_top_bar(pair: Pair) -> Evidence | None:
    """The same few links open the pages of both, and lead to both. A footer does not count."""
    ours, theirs = (sample.top_bar for sample in pair)
    common = set(ours) & set(theirs)
    if len(common) < max(_SHORTEST_BAR, 0.7 * min(len(ours), len(theirs))):
        return None
    if all(any(pair.leads(sample, link) for link in common) for sample in pair):
        return together("one_top_bar", "has the same top bar")
    return None


def one_menu(pair: Pair) -> Evidence | None:
    """Only links within the two count: sister projects share their foundation's links."""
    agreeing = 0
    for first, second in ((pair.ours, pair.theirs), (pair.theirs, pair.ours)):
        carried = set(second.likely_navigation)
        whole = [link for link in first.navigation if first.holds(link) or second.holds(link)]
        if any(
            len(carried.intersection(entries)) >= max(3, 0.6 * len(entries))
            for entries in (whole[:TOP_OF_MENU], whole)
        ):
            # The common entries lead to both sides, or each side carries the other's menu.
            agreeing += len({pair.leads(first, link) for link in whole if link in carried})
    if agreeing >= 2:
        return together("one_menu", "carries the same menu")
    if one_top_bar(pair) or _has_one_name(pair):
        return None
    return apart("other_menu", "has another menu")


def one_name(pair: Pair) -> Evidence | None:
    if _has_one_name(pair):
        return together("one_name", f'carries the name "{next(iter(pair.theirs.names.values()))}"')
    is_unlike = pair.ours.names.keys().isdisjoint(pair.theirs.names) and not _is_one_work(pair)
    if pair.is_on_one_host and is_unlike:
        return apart("other_name", "has another name")
    return None


def one_work(pair: Pair) -> Evidence | None:
    """The volumes of a manual share a host and a name. Sister projects only cite each other."""
    ours, theirs = pair
    is_nested = ours.holds(theirs.prefix) or theirs.holds(ours.prefix)
    if not pair.is_on_one_host or len(ours) < 2 or is_nested:
        return None
    if _is_one_work(pair):
        return explaining(together("one_work", "has the same host and name"))
    return None


def language_host(pair: Pair) -> Evidence | None:
    """`de.a.test` has its own menu, and perhaps its own name."""
    ours, theirs = (sample.pages[0] for sample in pair)
    if domain_of(ours.spot) != domain_of(theirs.spot) or ours.language == theirs.language:
        return None
    if any(re.split("[-.]", page.spot)[0] == page.language for page in (ours, theirs)):
        return explaining(together("language_host", "is the site in another language"))
    return None


def other_year(pair: Pair) -> Evidence | None:
    """The editions of an event list one another, and may all have one name."""
    ours, theirs = (words.year_in(re.sub(r":\d+|\.", " ", sample.prefix)) for sample in pair)
    if ours and theirs and ours != theirs:
        return explaining(apart("other_year", f"is for {theirs}, not {ours}"))
    return None


def _is_one_work(pair: Pair) -> bool:
    """One page alone has its own title among its names."""
    ours, theirs = ({*filter(None, map(words.name_of_the_whole, s.names))} for s in pair)
    return bool(ours) and (ours == theirs or (len(pair.theirs) == 1 and ours < theirs))


def _has_one_name(pair: Pair) -> bool:
    """A university's hosts add their own names to its name. A fork copies it, on another domain."""
    ours, theirs = pair
    domains = {domain_of(sample.prefix) for sample in pair}
    shares_design = any(domain_of(s) in domains for s in ours.stylesheets & theirs.stylesheets)
    is_akin = len(domains) == 1 or shares_design
    return is_akin and bool(ours.names) and ours.names.keys() == theirs.names.keys()


SIGNALS = (
    start,
    framed,
    both_ways,
    other_year,
    language_host,
    one_top_bar,
    one_menu,
    one_name,
    one_work,
)
