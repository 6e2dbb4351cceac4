"""What shows that two hosts, or two directories side by side, are one site.

Every signal gives the same answer from either side, so the seed's side does not matter.
"""

import re
from typing import NamedTuple

from sitewalk.boundary.guided import words
from sitewalk.boundary.guided.evidence import Evidence
from sitewalk.boundary.guided.places import domain_of, host_of
from sitewalk.boundary.guided.sample import TOP_OF_MENU, Sample

SEPARATE_UNTIL_SHOWN = 4.5


class Pair(NamedTuple):
    ours: Sample
    theirs: Sample

    def leads(self, source: Sample, location: str) -> bool:
        """Whether a link on `source` crosses to the other side."""
        target = self.theirs if source is self.ours else self.ours
        is_nested = target.holds(source.prefix)
        return target.holds(location) and not (is_nested and source.holds(location))


def both_ways(pair: Pair) -> Evidence | None:
    """A link on every page in one direction is a blogroll or a "powered by"."""
    ours, theirs = pair
    back = theirs.count(lambda page: any(pair.leads(theirs, link) for link in page.links))
    clause = f"links back from {back} of {len(theirs)} sampled page{'s' * (len(theirs) > 1)}"
    if not any(pair.leads(theirs, link) for link in theirs.likely_navigation):
        return Evidence(6, clause)
    if not any(pair.leads(ours, link) for link in ours.navigation):
        return Evidence(6, "is missing from the site's navigation")
    return Evidence(-2, f"{clause} while the site's navigation leads to it")


def one_menu(pair: Pair) -> Evidence | None:
    """Only links within the two count: sister projects share their foundation's links."""
    agreeing = 0
    for first, second in (pair, pair[::-1]):
        carried = set(second.likely_navigation)
        whole = [link for link in first.navigation if first.holds(link) or second.holds(link)]
        if any(
            len(carried.intersection(entries)) >= max(3, 0.6 * len(entries))
            for entries in (whole[:TOP_OF_MENU], whole)
        ):
            # The common entries lead to both sides, or each side carries the other's menu.
            agreeing += len({pair.leads(first, link) for link in whole if link in carried})
    if agreeing >= 2:
        return Evidence(-3.5, "carries the same menu")
    return Evidence(0.25, "has another menu")


def one_name(pair: Pair) -> Evidence | None:
    """A university's hosts all end their titles with its name, after their own."""
    ours, theirs = pair.ours.names, pair.theirs.names
    if name := next((theirs[name] for name in theirs if name in ours), None):
        return Evidence(-3 if ours.keys() == theirs.keys() else -1, f'carries the name "{name}"')
    if host_of(pair.ours.prefix) == host_of(pair.theirs.prefix):
        return Evidence(3, "has another name")
    return None


def one_design(pair: Pair) -> Evidence | None:
    domains = {domain_of(sample.prefix) for sample in pair}
    if any(domain_of(s) in domains for s in pair.ours.stylesheets & pair.theirs.stylesheets):
        return Evidence(-0.75, "uses the same stylesheets")
    return None


def language_host(pair: Pair) -> Evidence | None:
    """`de.a.test` has its own menu, and perhaps its own name."""
    ours, theirs = (sample.pages[0] for sample in pair)
    if domain_of(ours.spot) != domain_of(theirs.spot) or ours.language == theirs.language:
        return None
    if any(re.split("[-.]", page.spot)[0] == page.language for page in (ours, theirs)):
        return Evidence(-3, "is the site in another language")
    return None


def other_year(pair: Pair) -> Evidence | None:
    """The editions of an event list one another, and may all have one name."""
    ours, theirs = (words.year_in(re.sub(r":\d+|\.", " ", sample.prefix)) for sample in pair)
    if ours and theirs and ours != theirs:
        return Evidence(4, f"is for {theirs}, not {ours}")
    return None


def other_domain(pair: Pair) -> Evidence | None:
    """A translation or a fork by others copies the name and much of the menu."""
    if domain_of(pair.ours.prefix) != domain_of(pair.theirs.prefix):
        return Evidence(0.75, "is on another domain")
    return None


SIGNALS = (both_ways, one_menu, one_name, one_design, language_host, other_year, other_domain)
