"""A site as a web archive replays it, at addresses like `/web/20040310120000/http://a.test/`.

Each page has a time of its own, so the guided walk is shown the addresses that the pages had.
"""

from collections import defaultdict, deque
from collections.abc import Iterable

from msgspec.structs import replace

from sitewalk.boundary.guided.places import host_of, spot
from sitewalk.boundary.guided.walk import GuidedWalk
from sitewalk.boundary.scope import Rule
from sitewalk.boundary.walk import Boundary, Corrections
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page
from sitewalk.web.snapshots import SNAPSHOT, is_snapshot
from sitewalk.web.urls import place, try_normalize

_MAX_REDIRECTS = 5


class SnapshotWalk:
    """Takes one snapshot of each page: the first that a link names, or the nearest to the seed."""

    def __init__(self, seed: Page, *, seed_is_home: bool, corrections: Corrections) -> None:
        self.steps = 0
        self._archive, self._time = next(SNAPSHOT.finditer(seed.url)).group("archive", "time")
        self._snapshots: dict[str, str] = {}
        """By original URL."""
        self._spellings: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """Each host, with and without `www.` or a port, as the archive has it."""
        self._out: deque[tuple[str, int]] = deque()
        self._again: deque[tuple[str, int]] = deque()
        """Original URLs to ask for at another time, each with its count of redirects."""
        self._order: deque[str] = deque()
        self._answers: dict[str, Fetch] = {}
        restored = {
            _after_the_time(home): [replace(r, prefix=_as_prefix(r.prefix)) for r in rules]
            for home, rules in corrections.items()
        }
        self._walk = GuidedWalk(
            self._restored(seed), seed_is_home=seed_is_home, corrections=restored
        )

    def next_url(self) -> str | None:
        if self._again:
            self._out.append(self._again.popleft())
        elif original := self._walk.next_url():
            self._order.append(original)
            self._out.append((original, 0))
        else:
            return None
        original = self._out[-1][0]
        return self._snapshots.setdefault(original, f"{self._archive}{self._time}/{original}")

    def observe(self, fetch: Fetch) -> None:
        self.steps += 1
        original, redirects = self._out.popleft()
        target = self._original(fetch.target) if fetch.target else None
        if fetch.target and target == original and redirects < _MAX_REDIRECTS:
            self._snapshots[original] = fetch.target
            self._again.append((original, redirects + 1))
        elif fetch.target and target in (None, original):
            self._answers[original] = Fetch(url=original, outcome=Outcome.BROKEN)
        else:
            page = fetch.page and self._restored(fetch.page)
            self._answers[original] = replace(fetch, url=original, page=page, target=target)
        while self._order and self._order[0] in self._answers:
            self._walk.observe(self._answers.pop(self._order.popleft()))

    def suggest(self, urls: Iterable[str]) -> None:
        self._walk.suggest(filter(None, map(self._original, urls)))

    def boundary(self) -> Boundary:
        found, snapshots = self._walk.boundary(), self._snapshots
        verdicts = {snapshots[url]: verdict for url, verdict in found.verdicts.items()}
        # A limit may stop the crawl while some answers still wait for an earlier one.
        waiting = (snapshots[url] for url, fetch in self._answers.items() if fetch.page)
        return Boundary(
            snapshots[found.home],
            dict.fromkeys(waiting, found.verdicts[found.home]) | verdicts,
            [each for rule in found.rules for each in self._at_any_time(rule)],
            tuple(replace(d, prefix=self._patterns(d.prefix)[0]) for d in found.doubts or ()),
            frozenset(snapshots[url] for url in found.guessed),
        )

    def _original(self, url: str) -> str | None:
        """None for the archive's own pages."""
        parts = SNAPSHOT.fullmatch(url)
        if parts is None or place(parts["archive"]) != place(self._archive):
            return None
        if original := try_normalize(parts["original"]):
            self._snapshots.setdefault(original, url)
            self._spellings[host_of(spot(original))][parts["host"]] = None
        return original

    def _restored(self, page: Page) -> Page:
        def originals(urls: Iterable[str]) -> tuple[str, ...]:
            # A stylesheet or an image is not the snapshot of its URL that a link would lead to.
            return tuple(map(_after_the_time, filter(is_snapshot, urls)))

        design = page.design
        return replace(
            page,
            url=self._original(page.url) or page.url,
            links={
                found: text for url, text in page.links.items() if (found := self._original(url))
            },
            forwards_to=self._original(page.forwards_to) if page.forwards_to else None,
            resources=originals(page.resources),
            design=replace(
                design,
                stylesheets=originals(design.stylesheets),
                menu=originals(design.menu),
                logo_link="".join(originals([design.logo_link])),
                frames=originals(design.frames),
            ),
        )

    def _at_any_time(self, rule: Rule) -> list[Rule]:
        return [replace(rule, prefix=pattern) for pattern in self._patterns(rule.prefix)]

    def _patterns(self, prefix: str) -> list[str]:
        host, _, path = prefix.partition("/")
        start, end = place(self._archive), path.removesuffix("*")
        return [f"{start}*://{spelt}/{end}*" for spelt in self._spellings.get(host, [host])]


def _after_the_time(url: str) -> str:
    parts = SNAPSHOT.fullmatch(url)
    return (parts and try_normalize(parts["original"])) or url


def _as_prefix(rule: str) -> str:
    """A rule about snapshots, as the same rule about the original site."""
    _, is_about_snapshots, original = rule.partition("://")
    url = try_normalize(f"http://{original.removesuffix('*')}") if is_about_snapshots else None
    return place(url) if url else rule
