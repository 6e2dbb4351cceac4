"""The calls on kinds that deserve a look: unsure, and with many pages at stake."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from os.path import commonprefix
from statistics import mean, mode
from typing import NamedTuple

from sitewalk.content.kinds.judgement import Judgement
from sitewalk.content.site import SiteModel
from sitewalk.web.urls import place

_MOST_DOUBTS = 3
_SURE_FROM = 0.9
_FEWEST_UNSURE = 0.1
_SHARE_AT_STAKE = 0.03
_MOST_BYSTANDERS = 0.25


class Doubt(NamedTuple):
    rule: str
    """For `include`. It covers the pages in doubt, and few others."""
    pages: int
    judgement: Judgement
    """A typical one, with their mean chance."""


def find_doubts(
    model: SiteModel,
    kinds: Mapping[str, Judgement],
    covering: Callable[[str], Callable[[str], bool]],
) -> list[Doubt]:
    """`covering` gives, for a rule, the test of whether it covers a URL."""
    groups = defaultdict(list)
    for url, judgement in kinds.items():
        groups[model.shape(url).pattern, judgement.kind].append(url)
    content = sum(judgement.kind == "content" for judgement in kinds.values())
    wrong = {key: sum(1 - kinds[url].confidence for url in urls) for key, urls in groups.items()}
    doubts: dict[str, Doubt] = {}
    for key in sorted(groups, key=lambda key: (-wrong[key], key)):
        if wrong[key] < max(1, _SHARE_AT_STAKE * content) or len(doubts) == _MOST_DOUBTS:
            break
        urls = sorted(groups[key], key=lambda url: (kinds[url].confidence, url))
        unsure = [url for url in urls if kinds[url].confidence < _SURE_FROM]
        if len(unsure) < _FEWEST_UNSURE * len(urls):
            continue
        typical = kinds[unsure[len(unsure) // 2]]
        layout = mode(model.pages[url].layout for url in unsure)
        alike = [url for url in unsure if model.pages[url].layout == layout]
        for rule in (key[0], *_around(unsure), *_around(alike), place(unsure[0])):
            covered = set(filter(covering(rule), kinds))
            hit = covered.intersection(unsure)
            others = sum(kinds[url].kind != typical.otherwise for url in covered - hit)
            if hit and others <= _MOST_BYSTANDERS * len(hit):
                chance = mean(kinds[url].chance for url in hit)
                doubts.setdefault(rule, Doubt(rule, len(hit), typical._replace(chance=chance)))
                break
    return sorted(doubts.values(), key=lambda doubt: -doubt.pages)


def _around(urls: list[str]) -> Iterator[str]:
    """The pattern of what these URLs begin and end with."""
    places = [place(url) for url in urls]
    start = commonprefix(places)  # noqa: RUF071
    end = commonprefix([location[len(start) :][::-1] for location in places])[::-1]  # noqa: RUF071
    if "/" in start and len(urls) > 1:
        yield f"{start}*{end}"
