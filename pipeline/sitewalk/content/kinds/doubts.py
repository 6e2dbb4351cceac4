"""The calls on kinds that deserve a look: unsure, and with many pages at stake."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from os.path import commonprefix
from statistics import mean
from typing import NamedTuple

from sitewalk.content.kinds.judgement import Judgement
from sitewalk.content.site import SiteModel
from sitewalk.web.urls import place

_MOST_DOUBTS = 3
_SURE_FROM = 0.85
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
    doubts: list[Doubt] = []
    for key in sorted(groups, key=lambda key: (-wrong[key], key)):
        urls = sorted(groups[key], key=lambda url: (kinds[url].confidence, url))
        if wrong[key] < max(1, _SHARE_AT_STAKE * content) or len(doubts) == _MOST_DOUBTS:
            break
        if 1 - wrong[key] / len(urls) >= _SURE_FROM:
            continue
        typical = kinds[urls[len(urls) // 2]]
        for rule in _rules(key[0], urls):
            covered = list(filter(covering(rule), kinds))
            others = sum(kinds[url].kind != typical.otherwise for url in {*covered} - {*urls})
            if others <= _MOST_BYSTANDERS * len(hit := {*covered} & {*urls}) and hit:
                chance = mean(kinds[url].chance for url in hit)
                doubts.append(Doubt(rule, len(hit), typical._replace(chance=chance)))
                break
    return doubts


def _rules(pattern: str, urls: list[str]) -> Iterator[str]:
    """From the widest to the narrowest, which names only the page that is least sure."""
    yield pattern
    places = [place(url) for url in urls]
    start = commonprefix(places)  # noqa: RUF071
    end = commonprefix([location[len(start) :][::-1] for location in places])[::-1]  # noqa: RUF071
    if "/" in start:
        yield f"{start}*{end}"
    yield places[0]
