"""Nested menus, sidebars and tables of contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sitewalk.content.outline.items import Item, Step
from sitewalk.content.outline.names import is_period
from sitewalk.content.outline.survey import Claims, Path, Survey
from sitewalk.web.blocks import tag_at

_NESTING = re.compile(r"/(?:li|dd)(?=[/.]|$)")
_HEADING = re.compile("h[1-6]|summary|dt|legend|caption")
_A_GOOD_PART = 0.3
"""In a menu with fewer of the pages, headings are those of boxes such as "Recent posts"."""


class _Open(NamedTuple):
    level: float
    step: Step
    is_caption: bool


def menus(survey: Survey) -> Iterator[Claims]:
    for region, readings in survey.menus.items():
        is_contents = region.startswith(" ")
        urls = {url for items in readings for item in items if (url := item.step.url)}
        share = sum(survey.members[url].is_content for url in urls) / max(1, survey.content)
        votes: defaultdict[str, Counter[Path]] = defaultdict(Counter)
        for items in readings:
            found = dict(_paths(items, survey.home))
            captions = {each.step for above in found.values() for each in above if each.is_caption}
            titles = captions if len(captions) == 1 or share < _A_GOOD_PART else ()
            for url, above in found.items():
                steps = (each.step for each in above if each.step not in titles)
                votes[url][tuple(step for step in steps if not is_period(*step))] += 1
        paths = {url: max(counts, key=counts.__getitem__) for url, counts in votes.items()}
        agreed = sum(votes[url][path] > 0.6 * votes[url].total() for url, path in paths.items())
        if agreed >= 0.8 * len(paths) and (paths := _without_its_own_title(paths)):
            yield Claims(0.3 if is_contents else 0.9, paths)


def _paths(items: list[Item], home: str) -> Iterator[tuple[str, list[_Open]]]:
    """Each linked page, with the entries and captions that it stands under."""
    above: list[_Open] = []
    seen: set[str] = set()
    for step, level, is_caption, is_alone in _levelled(items):
        while above and above[-1].level >= level:
            above.pop()
        if step.url and step.url != home and step.url not in seen:
            seen.add(step.url)
            yield step.url, above.copy()
        if step.url != home and is_alone and step.title:
            above.append(_Open(level, step, is_caption))


def _levelled(items: list[Item]) -> Iterator[tuple[Step, float, bool, bool]]:
    pairs = pairwise([*items[-1:], *items])
    items = [b for a, b in pairs if b.step.url or b.step.title != a.step.title]  # Said twice.
    levels = [_level(item.place, item.step.url is None, item.is_alone) for item in items]
    for number, (item, level) in enumerate(zip(items, levels, strict=True)):
        step, is_caption, below = item.step, level % 1 > 0, []
        for later in range(number + 1, min(len(items), number + 4)):
            if levels[later] <= level:
                break
            below.append(items[later].step.url)
        if step.url is None and not (below or is_caption):
            level, is_caption = level - 0.1, True  # A label among entries heads those after it.
        elif below[:1] == [step.url] and len(set(below)) > 1:
            step = Step(None, step.title)  # It has no page of its own, and leads to its first.
        yield step, level, is_caption, item.is_alone


@lru_cache(maxsize=4_096)
def _level(place: str, is_label: bool, is_alone: bool) -> float:
    """Entries have whole numbers. What heads a list from outside it stands between two."""
    depth, tag = len(_NESTING.findall(place)), tag_at(place)
    if depth:
        return depth + (not is_alone and tag != "li")  # A drop-down of bare links.
    if _HEADING.fullmatch(tag):
        return int(tag[1]) / 10 if tag[1].isdigit() else 0.7
    return 0.8 if is_label else 1


def _without_its_own_title(paths: dict[str, Path]) -> dict[str, Path]:
    """A label over the whole menu, such as "Contents", is no section."""
    tops = Counter(path[0] for path in paths.values() if path)
    for top, pages in tops.most_common(1):
        if top.url is None and pages >= 0.9 * len(paths):
            return _without_its_own_title({u: p[p[:1] == (top,) :] for u, p in paths.items()})
    return {url: path for url, path in paths.items() if path}
