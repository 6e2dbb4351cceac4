"""Pages that point up: by a breadcrumb, by their category, or by a link such as "Up".

Such links stand in the same place on many pages. They lead to few pages, which list them in turn,
and each of those always comes after the same one. "Next", tags and related posts fail this.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from sitewalk.content.outline.items import Step
from sitewalk.content.outline.names import TRAIL, family_of, is_below, is_period, leaning
from sitewalk.content.outline.survey import SHOWN, Claims, Path, Survey

_FEWEST_PAGES = 3
_NEARLY_ALL = 0.9
_MOST = 0.6
_BUTTON_TARGETS = 3


def trails(survey: Survey) -> Iterator[Claims]:
    for place, runs in survey.runs.items():
        if len(runs) < _FEWEST_PAGES:
            continue
        buttons = _buttons(survey, runs)
        steps = {step for run in set(runs.values()) for step in run}
        for label in buttons:
            labelled = {step for step in steps if step.title == label}
            yield from _judged(survey, _only(runs, labelled), "", 0.8)
        opening = sum(any(step.url == survey.home for step in run[:-1]) for run in runs.values())
        signs = (opening > len(runs) / 2) + bool(TRAIL.search(place))
        if not signs:  # On a list, the categories that stand here are those of its entries.
            runs = {url: run for url, run in runs.items() if survey.is_leaf(url)}
        if _is_a_menu(runs, buttons):
            continue
        paths = _upward(survey, runs, buttons)
        yield from _judged(survey, paths, place, 0.8 + 0.2 * signs, is_breadcrumb=signs > 0)
        urls = {step.url for path in paths.values() for step in path if step.url}
        hubs = (url for url in urls if url in survey.at_home or not survey.is_leaf(url))
        families = {url: family_of(url) for url in hubs}
        for family, size in sorted(Counter(families.values()).items()):
            if 1 < size < len(urls):
                kin = {step for step in steps if families.get(step.url or "") == family}
                yield from _judged(survey, _only(paths, kin), place, 0.7)


def _only(paths: Mapping[str, Path], wanted: set[Step]) -> dict[str, Path]:
    kept = {url: tuple(s for s in p if s in wanted and s.url != url) for url, p in paths.items()}
    return {url: path for url, path in kept.items() if path}


def _buttons(survey: Survey, runs: Mapping[str, Path]) -> list[str]:
    """The labels that lead to several pages, and are the name of none."""
    targets = defaultdict(set)
    for url, label in {step for run in set(runs.values()) for step in run}:
        if url and not survey.is_name(label, url):
            targets[label].add(url)
    return sorted(label for label, urls in targets.items() if len(urls) >= _BUTTON_TARGETS)


def _is_a_menu(runs: Mapping[str, Path], buttons: list[str]) -> bool:
    """A trail ends at the page. A menu goes on past it."""
    rows = {
        url: [s.url for s in run if s.url and s.title not in buttons] for url, run in runs.items()
    }
    endings = [row[-1] == url for url, row in rows.items() if url in row[1:] or url in row[:-1]]
    return endings.count(False) > max(1, len(endings) / 3)


def _upward(survey: Survey, runs: Mapping[str, Path], buttons: list[str]) -> dict[str, Path]:
    """Each run from home on, less the page itself and what nearly every page has there."""
    counts = Counter(
        step for url, run in runs.items() if survey.members[url].is_content for step in run
    )
    usual = {step for step, pages in counts.items() if pages >= _NEARLY_ALL * survey.content}
    paths = {}
    for url, run in runs.items():
        is_own = run[-1].url is None and (counts[run[-1]] < 2 or survey.is_name(run[-1].title, url))
        start = max((at for at, step in enumerate(run[:-1]) if step.url == survey.home), default=0)
        steps = (step for step in run[start : len(run) - is_own] if step not in usual)
        path = tuple(s for s in steps if s.url not in (url, survey.home) and s.title not in buttons)
        if path:
            paths[url] = path
    return paths


def _judged(
    survey: Survey,
    paths: dict[str, Path],
    place: str,
    strength: float,
    *,
    is_breadcrumb: bool = False,
) -> Iterator[Claims]:
    steps = {step for path in set(paths.values()) for step in path}
    paths = _only(paths, {s for s in steps if s.url != survey.home and not is_period(*s)})
    if sum(survey.members[url].is_content for url in paths) < _FEWEST_PAGES:
        return
    is_row = sum(map(len, paths.values())) > 1.5 * len(paths)
    is_nested = _share_in_order(paths) >= _NEARLY_ALL
    if not is_nested:  # Pages with several categories go in the first.
        if is_row:
            return
        paths = {url: path[:1] for url, path in paths.items()}
    groups = defaultdict(list)
    for url, path in paths.items():
        groups[path[-1].url or path[-1].title].append(url)
    answered = sum(len(urls) for hub, urls in groups.items() if _holds_any(survey, hub, urls))
    is_sure = is_breadcrumb and is_nested and strength > 1.1
    if not is_sure and (len(groups) > 0.6 * len(paths) or answered < 0.6 * len(paths)):
        return
    if is_row and len(groups) == 1 and not is_sure:
        return
    if not is_breadcrumb:
        if _is_among_peers(paths, groups, is_row):
            return
        strength += _likeness_to_categories(survey, place, groups)
    if strength <= 0.2:
        return
    steps = {step for path in paths.values() for step in path}
    named = {step: _named(survey, step, is_breadcrumb and is_nested) for step in steps}
    hubs = {step.url for step in steps}
    yield from _narrow_first(
        survey,
        strength,
        {
            url: tuple(named[step] for step in path)
            for url, path in paths.items()
            if is_breadcrumb or survey.is_leaf(url) or url in hubs
        },
    )


def _narrow_first(survey: Survey, strength: float, paths: Mapping[str, Path]) -> Iterator[Claims]:
    """To be with most of the site says little, so any other evidence on a page goes first."""
    sizes = Counter(
        step for u, path in paths.items() if survey.members[u].is_content for step in path
    )
    narrow, broad = {}, {}
    for url, path in paths.items():
        cut = sum(sizes[step] > _MOST * survey.content for step in path)
        first = path[cut].url if cut < len(path) else url
        if cut and first:
            broad[first], path = path[:cut], path[cut:]
        if path:
            narrow[url] = path
    yield Claims(strength, narrow)
    yield Claims(min(strength, SHOWN), broad)


def _share_in_order(paths: Mapping[str, Path]) -> float:
    """How often a step follows the one that it usually follows."""
    before: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for path in paths.values():
        for above, step in pairwise((Step(None, ""), *path)):
            before[step.url or step.title][above.url or above.title] += 1
    return sum(max(c.values()) for c in before.values()) / sum(c.total() for c in before.values())


def _is_among_peers(
    paths: Mapping[str, Path], groups: Mapping[str, list[str]], is_row: bool
) -> bool:
    """Related pages are like the page that names them, and lead back to it in the end."""
    circling = sum(len(urls) for urls in groups.values() if _goes_round(paths, urls[0]))
    alike = sum(family_of(hub) == family_of(urls[0]) for hub, urls in groups.items())
    is_scattered = is_row or 4 * len(groups) > len(paths)
    return circling > len(paths) / 4 or (2 * alike > len(groups) and is_scattered)


def _likeness_to_categories(survey: Survey, place: str, hubs: Collection[str]) -> float:
    names = (
        f"{place.rpartition('.')[2]} {family_of(hub)}" for hub in hubs if hub in survey.members
    )
    signs = sum(map(leaning, names)) + 0.1 * len(survey.at_home.intersection(hubs))
    return signs / len(hubs) - 0.3 * (len(hubs) == 1)


def _goes_round(paths: Mapping[str, Path], url: str) -> bool:
    """The way up ends at the top. That from one related page to the next never ends."""
    met = set()
    while url in paths and url not in met:
        met.add(url)
        url = paths[url][-1].url or ""
    return url in met


def _holds_any(survey: Survey, hub: str, urls: list[str]) -> bool:
    """A list may run over several pages, so one of them is enough."""
    if hub not in survey.members:
        return False
    return not set(survey.listed.get(hub, ())).isdisjoint(urls) or is_below(urls[0], hub)


def _named(survey: Survey, step: Step, is_trusted: bool) -> Step:
    is_cut = step.title.endswith(("…", "...")) or not step.title
    if step.url is None:
        return step
    if not is_cut and (is_trusted or survey.is_name(step.title, step.url)):
        return Step(step.url, survey.spelt_out(step.title, step.url))
    return Step(step.url, survey.name(step.url))
