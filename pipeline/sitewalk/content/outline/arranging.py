"""One tree from everything that a site shows. A page goes where the best evidence puts it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from sitewalk.content.outline.directories import directories
from sitewalk.content.outline.items import Step
from sitewalk.content.outline.lists import lists
from sitewalk.content.outline.menus import menus
from sitewalk.content.outline.survey import SHOWN, Claims, Path, Survey
from sitewalk.content.outline.trails import trails
from sitewalk.content.outline.tree import Outline, Section

Declared = Callable[[Sequence[str]], Mapping[str, str]]
"""Gives the section that each of these pages names in its metadata, where it names one."""

_DEEPEST = 12
_NUMBERING = re.compile(r"^(?:\d{1,2}\.)+ +(?=\S)")


def arrange(survey: Survey, declared: Declared = lambda _: {}, *, infers: bool = True) -> Outline:
    """Without `infers`, only what the site shows outright counts."""

    def weight(claims: Claims) -> float:
        content = sum(survey.members[url].is_content for url in claims.paths)
        return claims.strength + 0.4 * min(1, content / max(1, survey.content))

    found = sorted([*trails(survey), *menus(survey)], key=weight, reverse=True)
    tree = _Tree(survey)
    for claims in (each for each in found if each.strength >= SHOWN):
        tree.add(claims.paths)
    if not infers:
        return tree.outline()
    named = declared([url for url in tree.unplaced() if survey.members[url].is_content])
    tree.add({url: (tree.step_named(title),) for url, title in named.items()})

    def add_the_rest(paths: Mapping[str, Path]) -> None:
        tree.add({url: path for url, path in paths.items() if not tree.has(url)})

    for claims in (each for each in found if each.strength < SHOWN):
        if sum(map(tree.has, claims.paths)) <= len(claims.paths) / 2:  # Else it is an index.
            add_the_rest(claims.paths)
    add_the_rest(lists(survey, set(tree.unplaced())))
    add_the_rest(directories(survey))
    return tree.outline()


class _Tree:
    """A node is a page's URL, or for a section with no page the titles that lead to it."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.parents: dict[str, str] = {}
        self._steps: dict[str, Step] = {}
        self._by_title: dict[str, Step] = {}

    def add(self, paths: Mapping[str, Path]) -> None:
        for url, path in paths.items():
            if url in self.parents or url == self._survey.home:
                continue
            above = None
            for step in path:
                node = step.url or f"{above or ''} {step.title.casefold()}"
                self._steps.setdefault(node, step)
                self._by_title.setdefault(step.title.casefold(), step)
                self._attach(node, above)
                above = node
            self._attach(url, above)

    def has(self, url: str) -> bool:
        return url in self.parents or url in self._steps

    def unplaced(self) -> list[str]:
        return [url for url in self._survey.members if not self.has(url)]

    def step_named(self, title: str) -> Step:
        return self._by_title.get(title.casefold(), Step(None, title))

    def outline(self) -> Outline:
        below: defaultdict[str | None, list[str]] = defaultdict(list)
        for node, parent in self.parents.items():
            below[parent].append(node)
        below[None] = [node for node in below if node and node not in self.parents]
        return Outline(tuple(self._sections(below, None, None, 0)))

    def _sections(
        self,
        below: Mapping[str | None, list[str]],
        node: str | None,
        parent: int | None,
        start: int,
    ) -> Iterator[Section]:
        """Those below `node`, numbered from `start`. A section at the top holds its own page."""
        members = self._survey.members
        for each in self._in_order(below, node):
            if each not in below:
                continue
            inner = list(self._sections(below, each, start, start + 1))
            own = [each] * (node is None) + self._in_order(below, each)
            holds = tuple(url for url in own if url in members)
            pages = sum(members[url].is_content for url in holds)
            pages += sum(section.pages for section in inner if section.parent == start)
            if pages > (node is None and each in members and members[each].is_content):
                url, title = self._steps[each]
                if not (url and title in members[url].title):
                    title = _NUMBERING.sub("", title)
                yield Section(title=title, url=url, parent=parent, holds=holds, pages=pages)
                yield from inner
                start += 1 + len(inner)

    def _in_order(self, below: Mapping[str | None, list[str]], node: str | None) -> list[str]:
        order = self._survey.order
        listed = {url: n for n, url in enumerate(self._survey.listed.get(node or "", ()))}

        def first(each: str) -> int:
            return (
                order[each]
                if each in order
                else min(map(first, below.get(each, ())), default=len(order))
            )

        return sorted(
            below[node], key=lambda each: (listed.get(each, len(listed)), first(each), each)
        )

    def _attach(self, node: str, parent: str | None) -> None:
        """Unless it has a parent, or this would make a loop or too deep a tree."""
        lineage = [parent] if parent else []
        while lineage and lineage[-1] in self.parents:
            lineage.append(self.parents[lineage[-1]])
        if parent and node not in lineage and len(lineage) < _DEEPEST:
            self.parents.setdefault(node, parent)
