"""What a web's true pages say about its sections."""

from collections import Counter, defaultdict
from itertools import accumulate

from benchmarks.webs import Task, Web, spelt_as_truth
from sitewalk.boundary.guided.nesting import Nesting
from sitewalk.boundary.guided.places import host_of, is_within, spot, steps_to
from sitewalk.boundary.guided.sample import Sample
from sitewalk.boundary.guided.signals.bridges import Pair

Owner = frozenset[str] | None
"""A site's true pages, or None for a site that has no task."""

_PURE = 0.9


class Truth:
    """Each method that judges says whether two are separate sites, or None if it is not known."""

    def __init__(self, web: Web) -> None:
        owners = {url: task.pages for task in web.tasks for url in task.either}
        owners |= {url: task.pages for task in web.tasks for url in task.pages}
        self._below: defaultdict[str, Counter[Owner]] = defaultdict(Counter)
        self._owners: dict[str, Owner] = {}
        for url in web.urls():
            if web.fetch(url).page:
                owner = self._owners[spot(url)] = owners.get(spelt_as_truth(url))
                for prefix in _prefixes(url):
                    self._below[prefix][owner] += 1
        self.sites = {task.pages: self._roots(task) for task in web.tasks}
        """The prefixes that each site fills."""
        self._rooted = {root: site for site, roots in self.sites.items() for root in roots}

    def nested(self, case: Nesting) -> bool | None:
        prefix, around = case.inner.prefix, self._rooted.get(case.outer.prefix)
        if prefix in self._rooted:
            return True
        if case.parameter:
            return False
        below = self._below.get(prefix)
        if not below or (not case.outer and below == self._below[case.outer.prefix]):
            return None  # With nothing else on its host, it makes no difference.
        if around and self._owners.get(prefix, below.most_common(1)[0][0]) == around:
            return False
        if any(is_within(root, prefix) for root in self._rooted):
            return False  # It is only the way to a site.
        return None

    def beside(self, pair: Pair) -> bool | None:
        ours, theirs = map(self._owner, pair)
        return (
            ours != theirs if (ours or theirs) and pair.ours.prefix != pair.theirs.prefix else None
        )

    def beyond(self, task: Task, prefix: str) -> bool | None:
        """Whether nothing below `prefix` is in the task's site."""
        below = self._below.get(prefix.removesuffix("/"))
        return task.pages not in below if below else None

    def _owner(self, sample: Sample) -> Owner:
        return Counter(self._owners.get(page.spot) for page in sample.pages).most_common(1)[0][0]

    def _roots(self, task: Task) -> list[str]:
        """On each host, the widest directory that is the site's alone, or the one that holds it."""
        if task.roots:
            return list(map(spot, task.roots))
        roots = []
        for host in sorted({host_of(spot(url)) for url in task.pages}):
            trails = [_prefixes(url) for url in task.pages if host_of(spot(url)) == host]
            common = [step[0] for step in zip(*trails, strict=False) if len(set(step)) == 1]
            below = self._below
            pure = (p for p in common if below[p][task.pages] >= _PURE * below[p].total())
            roots.append(next(pure, common[-1]))
        return roots


def _prefixes(url: str) -> list[str]:
    return list(accumulate(steps_to(url), "{}/{}".format))
