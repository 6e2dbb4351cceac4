"""From signals to the chance that a page is content, in two fitted steps.

The first weighs each page alone, and so ranks the pages that share a passage. The second also knows
whose text it shows, and how the pages of its pattern and its layout fare.
"""

from collections.abc import Collection, Hashable, Iterable
from functools import cache
from importlib.resources import files

import numpy as np
from msgspec import Struct, json

from sitewalk.content.kinds.case import Case, Peers
from sitewalk.content.kinds.exact import exact_copies
from sitewalk.content.kinds.overlap import Numbers, Passages, Values
from sitewalk.content.kinds.signals import OF_ITS_TEXT, OF_THE_PAGE, Signal
from sitewalk.content.patterns.parts import HABIT
from sitewalk.content.profile import Profile
from sitewalk.content.site import SiteModel

SIGNALS = (*OF_THE_PAGE, *OF_ITS_TEXT)
_FEW = 0.15
SCOPES = ("page", "pattern", "layout")


class Weights(Struct, frozen=True):
    """By the names of signals. None is negative: a signal can only speak for its own kind."""

    first: dict[str, float]
    page: dict[str, float]
    pattern: dict[str, float]
    layout: dict[str, float]
    bias: float


@cache
def shipped_weights() -> Weights:
    return json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=Weights)


class Evidence:
    """The signals of all of a site's pages, a row for each. Those against content are negative."""

    def __init__(self, model: SiteModel, pages: Collection[Profile]) -> None:
        self.copies = exact_copies(model, pages)
        """Equal pages are weighed as one."""
        pages = [page for page in pages if page.url not in self.copies]
        peers = Peers(model, pages, {url: j.copy_of or url for url, j in self.copies.items()})
        self.cases = cases = [Case(peers, page) for page in pages]
        self.patterns = _numbered(case.shape.pattern for case in cases)
        self.layouts = _numbered(case.page.layout for case in cases)
        self.passages = Passages([case.page.shingles for case in cases], self.patterns)
        for case, *shingles in zip(
            cases, *(v.tolist() for v in self.passages.overlap), strict=True
        ):
            case.size, case.unique, case.repeated = shingles
        self.of_the_page = self._measure(OF_THE_PAGE)
        self.ranks = np.arange(len(cases))

    def for_ranking(self) -> Values:
        """Mostly as in its pattern, so that all pages of a pattern are originals or none is."""
        return self.of_the_page / 3 + _means(self.of_the_page, self.patterns)

    def in_scopes(self, first: dict[str, float]) -> list[Values]:
        """Each signal for the page itself, and as the mean of its pattern and of its layout."""
        cases = self.cases
        scores = np.round(self.for_ranking() @ _vector(first, OF_THE_PAGE), 6).tolist()
        urls = [case.page.url for case in cases]
        scores[urls.index(cases[0].model.home)] = -np.inf  # A front page shows what others say.
        order = sorted(range(len(cases)), key=lambda n: (-scores[n], len(urls[n]), urls[n]))
        self.ranks[order] = np.arange(len(cases))
        firsts: dict[tuple[str, str], Profile] = {}
        for case in (cases[n] for n in order if cases[n].shape.tail):
            name = case.shape.tail.rpartition("/")[2], case.page.language
            first_one = firsts.setdefault(name, case.page)
            case.twin = None if first_one is case.page else first_one
        named: dict[tuple[str, str], Case] = {}
        for case in (cases[n] for n in order):
            best = named.setdefault((case.page.title, case.page.heading), case)
            case.namesake = None if best.shape.pattern == case.shape.pattern else best.page
        titles = _numbered(case.page.title for case in cases)
        lists = np.array([bool(case.headlines) for case in cases])
        borrowing = self.passages.borrowing(self.ranks, titles, lists)
        for case, *found in zip(cases, *(v.tolist() for v in borrowing), strict=True):
            case.borrowed, source, case.from_source, case.lent = found
            case.source = cases[source].page if source >= 0 else None
        signals = np.hstack([self.of_the_page, self._measure(OF_ITS_TEXT)])
        return [signals, _means(signals, self.patterns), _means(signals, self.layouts)]

    def weighed(self, weights: Weights) -> Values:
        """What each signal adds to the log odds of each page being content."""
        terms = np.zeros((len(self.cases), len(SIGNALS)))
        for rows, scope in zip(self.in_scopes(weights.first), SCOPES, strict=True):
            terms += rows * _vector(getattr(weights, scope), SIGNALS)
        return terms

    def _measure(self, signals: tuple[Signal, ...]) -> Values:
        rows = np.empty((len(self.cases), len(signals)))
        for column, signal in enumerate(signals):
            rows[:, column] = list(map(signal.measure, self.cases))
        # What nearly all of a site's pages have says nothing against any of them.
        is_relative = [signal.kind in ("utility", "copy") for signal in signals]
        plain = rows[[case.stands_alone for case in self.cases]]
        usual = np.quantile(plain, _FEW, axis=0, method="lower") if len(plain) >= HABIT else 0
        rows -= np.minimum(rows, usual * np.array(is_relative))
        rows *= [1 if signal.kind == "content" else -1 for signal in signals]
        return rows


def _vector(weights: dict[str, float], signals: tuple[Signal, ...]) -> Values:
    return np.array([weights.get(signal.name, 0.0) for signal in signals])


def _numbered(values: Iterable[Hashable]) -> Numbers:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)


def _means(rows: Values, groups: Numbers) -> Values:
    width = rows.shape[1]
    cells = groups[:, None] * width + np.arange(width)
    sums = np.bincount(cells.ravel(), rows.ravel()).reshape(-1, width)
    return np.asarray(sums / np.bincount(groups)[:, None])[groups]
