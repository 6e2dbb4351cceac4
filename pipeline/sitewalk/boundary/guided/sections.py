"""The tree of hosts, directories and naming parameters, with the pages sampled in each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from sitewalk.boundary.guided.designs import Designs
from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.parameters import NamingParameters
from sitewalk.boundary.guided.places import is_within, spot, steps_to
from sitewalk.boundary.guided.sample import Sample
from sitewalk.boundary.guided.words import is_in_a_division
from sitewalk.web.urls import origin, place

_LEADS = 12


@dataclass(eq=False, slots=True)
class Section:
    prefix: str
    origin: str
    parent: "Section | None"
    depth: int = 0
    holds_seed: bool = False

    front: Fingerprint | None = None
    designs: Designs = field(default_factory=Designs)
    leads: tuple[str, ...] = ()
    """Links from the sampled pages to more pages of the section, the most telling first."""
    has_pages: bool = False
    is_directory: bool = False
    """Whether a URL has been met that goes on past its name with a slash."""

    front_link: str | None = None
    """How its own pages spell the front page, where that is without a last slash."""
    front_was_sought: bool = False
    probes: int = 0
    awaited: int = 0

    judgement: Judgement | None = None
    """Against the site around it. A host has none."""
    judged_within: "Section | None" = None
    is_settled: bool = False
    is_pinned: bool = False
    is_personal: bool = False
    """An account, or an entry of a list of owners."""
    children_probed: int = 0
    children_awaited: int = 0
    children_that_are_sites: int = 0
    children_that_are_parts: int = 0
    surest_child: float = 0
    """The highest confidence among the children that are sites."""
    follows: "Section | None" = None
    """The directory that the same application fills, if its judgement counts here."""
    _sample: Sample | None = None

    @property
    def is_site(self) -> bool:
        return self.parent is None or (self.judgement is not None and self.judgement.is_separate)

    @property
    def name(self) -> str:
        return self.prefix.rpartition("/")[2]

    @property
    def parameter(self) -> str:
        """`id=1` for the section `a.test/club.php?id=1`. A host or a directory has none."""
        return self.prefix.partition("?")[2]

    @property
    def front_url(self) -> str:
        url = f"{self.origin}/{self.prefix.partition('/')[2]}"
        return url.removesuffix("/") + "/" * self.is_directory

    @property
    def sample(self) -> Sample:
        if self._sample is None:
            self._sample = Sample(self.prefix, self.front, self.designs.prevailing())
        return self._sample

    def holds(self, url: str) -> bool:
        return is_within(spot(url), self.prefix)

    def lineage(self) -> list["Section"]:
        """The host first, and this section last."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def site_around(self) -> "Section":
        return next(section for section in self.lineage()[-2::-1] if section.is_site)

    def expect(self, answers: int) -> None:
        """Count answers that are due, or with a negative number, that have come."""
        was_idle = not self.awaited
        self.awaited += answers
        if self.parent:
            self.parent.children_awaited += was_idle - (not self.awaited)

    def set_front(self, fingerprint: Fingerprint, links: list[str]) -> None:
        self.front, self._sample = fingerprint, None
        self._take_leads([*links, *self.leads])

    def admit(self, fingerprint: Fingerprint, links: list[str]) -> bool:
        """Count a page towards the sample. Returns whether the sample has changed."""
        front = self.front
        if fingerprint.spot in (self.prefix, front and front.spot):
            return False
        if fingerprint.anchored_at > self.depth and not self._is_like_a_deep_front(fingerprint):
            return False
        if not self.designs.add(
            fingerprint, votes=not is_in_a_division(fingerprint.spot, self.prefix)
        ):
            return False
        self._sample = None
        if len(self.leads) < _LEADS:
            self._take_leads([*self.leads, *links])
        return True

    def forget_front(self) -> None:
        self.front = self._sample = None

    def _is_like_a_deep_front(self, fingerprint: Fingerprint) -> bool:
        """Where `/` forwards to `/site/`, the pages of `/site/` are the host's own."""
        front = self.front
        if front is None or front.anchored_at <= self.depth:
            return False
        return not fingerprint.local_stylesheets.isdisjoint(front.local_stylesheets)

    def _take_leads(self, urls: list[str]) -> None:
        bare = (url for url in urls if place(url) == self.prefix)
        self.front_link = self.front_link or next(bare, None)
        known = {self.prefix, *(page.spot for page in self.sample.pages)}
        inside = [url for url in dict.fromkeys(urls) if self.holds(url) and spot(url) not in known]
        inside.sort(key=lambda url: (is_in_a_division(spot(url), self.prefix), url.count("/")))
        self.leads = tuple(inside[:_LEADS])


class Sections:
    def __init__(self, seed: str) -> None:
        self.parameters = NamingParameters()
        self._seed = seed
        self._by_prefix: dict[str, Section] = {}

    def __iter__(self) -> Iterator[Section]:
        return iter(self._by_prefix.values())

    def holding(self, url: str) -> Section:
        *_, deepest = self.down_to(url)
        return deepest

    def down_to(self, url: str) -> Iterator[Section]:
        """The host of `url`, then each section above it. They are made as they are reached."""
        parent: Section | None = None
        location = place(url)
        for prefix in self._prefixes(url):
            section = self._by_prefix.get(prefix) or self._add(prefix, parent, url)
            section.is_directory = section.is_directory or location.startswith(f"{prefix}/")
            yield section
            parent = section

    def down_to_seed(self) -> list[Section]:
        return list(self.down_to(self._seed))

    def known_down_to(self, url: str) -> Iterator[Section]:
        """As `down_to`, but it makes none."""
        return filter(None, map(self._by_prefix.get, self._prefixes(url)))

    def _prefixes(self, url: str) -> Iterator[str]:
        yield from accumulate(steps_to(url), "{}/{}".format)
        named = self.parameters.prefix_of(spot(url)) if "?" in url else None
        if named and (named in self._by_prefix or self.parameters.is_on_trial(named)):
            yield named

    def _add(self, prefix: str, parent: Section | None, url: str) -> Section:
        start, depth = (parent.origin, parent.depth + 1) if parent else (origin(url), 0)
        section = Section(prefix, start, parent, depth, is_within(spot(self._seed), prefix))
        self._by_prefix[prefix] = section
        return section
