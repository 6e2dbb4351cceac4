"""The tree of hosts and directories, with the pages sampled in each."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.places import is_within, spot, steps_to
from sitewalk.boundary.guided.sample import Sample
from sitewalk.web.urls import origin

SAMPLE_SIZE = 3
_ROOM = 8
_LEADS = 12


@dataclass(eq=False, slots=True)
class Section:
    prefix: str
    origin: str
    parent: "Section | None"
    front: Look | None = None
    others: tuple[Look, ...] = ()
    leads: tuple[str, ...] = ()
    """Links from the sampled pages to more pages of the section."""
    has_pages: bool = False
    front_was_sought: bool = False
    probes: int = 0
    awaited: int = 0
    judgement: Judgement | None = None
    """Against the site around it. A host has none."""
    judged_within: "Section | None" = None
    is_settled: bool = False
    is_pinned: bool = False
    is_account: bool = False
    separate_children: int = 0
    other_children: int = 0
    _sample: Sample | None = field(default=None, repr=False)

    @property
    def is_site(self) -> bool:
        return self.parent is None or (self.judgement is not None and self.judgement.is_separate)

    @property
    def front_url(self) -> str:
        return f"{self.origin}/{self.prefix.partition('/')[2]}".removesuffix("/") + "/"

    @property
    def sample(self) -> Sample:
        if self._sample is None:
            self._sample = Sample(self.prefix, self.front, self.others)
        return self._sample

    def holds(self, url: str) -> bool:
        return is_within(spot(url), self.prefix)

    def lineage(self) -> list["Section"]:
        """The host first, and this section last."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def site_around(self) -> "Section":
        return next(section for section in self.lineage()[-2::-1] if section.is_site)

    def set_front(self, look: Look, links: list[str]) -> None:
        self.front, self._sample = look, None
        self.others = tuple(other for other in self.others if other.spot != look.spot)
        self.leads = (
            *self._leads_among(links),
            *(url for url in self.leads if spot(url) != look.spot),
        )[:_LEADS]

    def admit(self, look: Look, links: list[str], *, is_member: bool = False) -> bool:
        """Add a page to the sample if there is room. There is more for a design not yet seen."""
        pages = self.sample.pages
        if len(pages) >= _ROOM or any(page.spot == look.spot for page in pages):
            return False
        if len(pages) > SAMPLE_SIZE and not is_member and self.is_settled:
            alike = sum(_design(page) == _design(look) for page in pages)
            if alike > len(pages) / 2:
                return False
        self.others, self._sample = (*self.others, look), None
        self.leads = (*self.leads, *self._leads_among(links))[:_LEADS]
        return True

    def forget_pages(self) -> None:
        self.front, self.others, self._sample = None, (), None

    def _leads_among(self, links: list[str]) -> list[str]:
        inside = [url for url in links if self.holds(url) and spot(url) != self.prefix]
        return sorted(inside, key=lambda url: spot(url).count("/"))[:_LEADS]


def _design(look: Look) -> tuple[object, ...]:
    return look.stylesheets, look.logo_link, look.site_name


class Sections:
    def __init__(self) -> None:
        self._by_prefix: dict[str, Section] = {}

    def __iter__(self) -> Iterator[Section]:
        return iter(self._by_prefix.values())

    def down_to(self, url: str) -> Iterator[Section]:
        """The host of `url`, then each directory above it. They are made as they are reached."""
        parent = None
        for name in steps_to(url):
            prefix: str = f"{parent.prefix}/{name}" if parent else name
            section = self._by_prefix.get(prefix)
            if section is None:
                section = Section(prefix, parent.origin if parent else origin(url), parent)
                self._by_prefix[prefix] = section
            yield section
            parent = section
