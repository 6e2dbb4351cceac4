"""Hosts and directories that the site links to most, and whether they are part of it."""

from collections import Counter
from dataclasses import dataclass, replace

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.judge import Judge
from sitewalk.boundary.guided.places import domain_of, host_of, spot
from sitewalk.boundary.guided.requests import Requests
from sitewalk.boundary.guided.sample import Sample
from sitewalk.boundary.guided.sampler import Sampler
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.signals.bridges import Pair
from sitewalk.boundary.guided.site_scope import Roots, SiteScope

_BUDGETS = {"same host": 3, "much cited": 2, "related host": 24, "other host": 3, "frame": 3}
_TRIES = 2
_MUCH_CITED = 4
_MAX_REDIRECTS = 3
_WORTH_A_SAMPLE = 2.0


@dataclass
class Neighbour:
    section: Section
    """At first the part that was probed, and its site's root once that is known."""
    judgement: Judgement | None = None
    fingerprint: Fingerprint | None = None
    is_located: bool = False
    leads_back: bool = False
    """It only redirects into the site."""
    tries: int = 0
    is_awaited: bool = False


class Neighbours:
    """One fetch is enough to turn most away. The promising ones are located and sampled."""

    def __init__(
        self, sampler: Sampler, site_scope: SiteScope, judge: Judge, requests: Requests
    ) -> None:
        self.probed: dict[Section, Neighbour] = {}
        self._aliases: set[str] = set()
        self.is_busy = False
        self._sampler, self._site_scope, self._judge, self._requests = (
            sampler,
            site_scope,
            judge,
            requests,
        )
        self._urls: dict[str, str] = {}
        self._awaiting: dict[str, tuple[Neighbour, int]] = {}
        self._cited: dict[Section, list[str]] = {}
        self._spent: Counter[str] = Counter()

    def is_alias(self, url: str) -> bool:
        """Whether `url` is on a host that redirects to the same path in the site."""
        return host_of(spot(url)) in self._aliases

    def remember(self, links: list[str]) -> None:
        """Keep the spelling of a sampled page's links."""
        for url in links:
            self._urls.setdefault(spot(url), url)

    def cite(self, url: str, section: Section) -> bool:
        """Count a link to a directory beside the site. Returns whether that now deserves a look."""
        if not any(
            root.parent and root.parent is section.parent for root in self._site_scope.roots
        ):
            return False
        urls = self._cited.setdefault(section, [])
        if len(urls) < _MUCH_CITED and url not in urls:
            urls.append(url)
            return len(urls) == _MUCH_CITED
        return False

    def note(self, url: str, fingerprint: Fingerprint | None, target: str | None) -> bool:
        """Take an answer. Returns whether it was a neighbour's."""
        if fingerprint:
            self._aliases.discard(host_of(fingerprint.spot))
        if url not in self._awaiting:
            return False
        neighbour, hops = self._awaiting.pop(url)
        neighbour.fingerprint, neighbour.is_awaited = fingerprint, False
        if not target:
            return True
        if self._site_scope.trace(target)[1]:
            neighbour.leads_back, neighbour.tries = True, _TRIES
            if host_of(spot(url)) != host_of(spot(target)) and _path(url) == _path(target):
                self._aliases.add(host_of(spot(url)))
        elif hops < _MAX_REDIRECTS and domain_of(spot(target)) == domain_of(spot(url)):
            self._ask(neighbour, target, hops + 1)
        return True

    def join(self, first: Section) -> Roots:
        """The roots of the site that has the root `first`. Asks for whatever it lacks to tell."""
        roots: Roots = {first: None}
        self.is_busy = False
        queue = [first]
        for root in queue:
            if not root.sample:
                continue
            self._probe_navigation(root)
            self._probe_much_cited(root)
            for neighbour in self.probed.values():
                if neighbour.is_located and neighbour.section in roots:
                    continue
                judgement = self._weigh(root, neighbour)
                if judgement and not judgement.is_separate and neighbour.section not in roots:
                    # What is joined through another root is no surer than that one.
                    through = roots[root]
                    ceiling = min(judgement.ceiling, through.confidence if through else 1)
                    roots[neighbour.section] = replace(judgement, ceiling=ceiling)
                    queue.append(neighbour.section)
        self.is_busy |= bool(self._awaiting)
        return roots

    def _weigh(self, root: Section, neighbour: Neighbour) -> Judgement | None:
        if neighbour.fingerprint is None:
            return None
        path = list(self._sampler.sections.down_to(neighbour.fingerprint.url))
        if not neighbour.is_located:
            if not neighbour.section.holds(neighbour.fingerprint.url):
                neighbour.section = path[0]
            glimpse = Sample(neighbour.section.prefix, None, [neighbour.fingerprint])
            judgement = self._judge.beside(Pair(root.sample, glimpse))
            if judgement.score >= _WORTH_A_SAMPLE:
                neighbour.judgement = neighbour.judgement or judgement
                return None
        site = self._site_scope.locate(path[-1])
        if site and not neighbour.is_located:
            neighbour.is_located = True
            site.admit(neighbour.fingerprint, [])
        if site is None or site.awaited or self._sampler.top_up(site):
            self.is_busy = True
            return None
        neighbour.section = site
        if site is root or not site.sample:
            return None
        judgement = self._judge.beside(Pair(root.sample, site.sample))
        if root is next(iter(self._site_scope.roots), root) or not judgement.is_separate:
            neighbour.judgement = judgement
        return judgement

    def _probe_navigation(self, root: Section) -> None:
        for link in (*(root.front.frames if root.front else ()), *root.sample.navigation):
            url, kind = self._urls.get(link), _reason_to_probe(root, link)
            if url is None or kind is None or url in self._requests.answered:
                continue
            path = self._sampler.sections.down_to(url)
            if root.holds(url) and not any(s.is_personal and s is not root for s in path):
                continue
            section, is_inside = self._site_scope.trace(url)
            if is_inside or (root.holds(url) and not section.is_site):
                continue
            if host_of(link) != host_of(root.prefix):
                section = section.lineage()[0]
            self._probe(section, url, kind)

    def _probe_much_cited(self, root: Section) -> None:
        if root.parent is None or root.is_personal or not _is_named(root):
            return
        for section, urls in self._cited.items():
            if section.parent is root.parent and section is not root and len(urls) >= _MUCH_CITED:
                self._probe(section, urls[0], "much cited")

    def _probe(self, section: Section, url: str, kind: str) -> None:
        if section not in self.probed and self._spent[kind] < _BUDGETS[kind]:
            self._spent[kind] += 1
            self.probed[section] = Neighbour(section)
        neighbour = self.probed.get(section)
        if (
            neighbour
            and not (neighbour.fingerprint or neighbour.is_awaited)
            and neighbour.tries < _TRIES
        ):
            neighbour.tries += 1
            self._ask(neighbour, url, 0)

    def _ask(self, neighbour: Neighbour, url: str, hops: int) -> None:
        if self._requests.will_answer(url) and url not in self._awaiting:
            self._requests.ask(url)
            self._awaiting[url] = neighbour, hops
            neighbour.is_awaited = True


def _reason_to_probe(root: Section, link: str) -> str | None:
    if root.front and link in root.front.frames:
        return "frame"
    if host_of(link) == host_of(root.prefix):
        return "same host" if _is_named(root) else None
    if are_related(link, root.prefix):
        return "related host"
    # A menu's link to a whole host may be a part of the site. One to a profile there is not.
    return "other host" if "/" not in link and link in root.sample.menu else None


def _is_named(root: Section) -> bool:
    return bool(root.sample.names) and len(root.sample) > 1


def are_related(first: str, second: str) -> bool:
    """Whether two hosts share a domain or its name, as `acme.test` and `acme-blog.example` do."""
    domains = domain_of(first), domain_of(second)
    short, long = sorted((domain.partition(".")[0] for domain in domains), key=len)
    return domains[0] == domains[1] or short == long or (len(short) > 3 and short in long)


def _path(url: str) -> str:
    return spot(url).partition("/")[2]
