"""What every other crawler needs of a site: rules, seeds, and a check of the result."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from sitewalk.boundary.scope import Rule, Scope, overrides, precedence, prefixes_of
from sitewalk.content.plain import counted
from sitewalk.outputs.exports.patterns import Selector
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome
from sitewalk.web.globs import head, matches, names_host
from sitewalk.web.urls import place

MOST_SEEDS = 1_000
_EXAMPLES = 3


class Handover:
    """A scope as other crawlers hold one: any exclusion beats any inclusion, and a seed both."""

    def __init__(self, view: SiteView) -> None:
        self._view = view
        self._scope = _scope_of(view)
        self.includes: list[Selector] = []
        self.excludes: dict[Selector, list[Selector]] = {}
        """Each with what is in the site after all, though it matches."""
        rules = self._scope.rules()
        patterns = [rule for rule in rules if rule.is_pattern]
        prefixes = [rule for rule in rules if not rule.is_pattern]
        self._add_prefixes(prefixes, [rule for rule in patterns if rule.include])
        self._add_patterns(patterns, prefixes)
        self._restored = [rule for rule in patterns if rule.include]
        self._content = {page.url for page in view.members if page.kind == "content"}
        self._skipped = list(self._skipped_patterns(rules))
        for pattern in self._skipped:
            self.excludes[Selector(pattern, is_pattern=True)] = list(map(_selector, self._restored))

        if any(d.outcome is Outcome.SKIPPED and self.wants(d.url) for d in view.decisions.values()):
            view.warn(
                "The scope holds URLs that this crawl skipped and another may not. "
                "`sitewalk report` lists them, and `sitewalk exclude` keeps them out."
            )

    def wants(self, url: str) -> bool:
        """Whether the other crawler should fetch `url`."""
        if not self._scope.contains(url):
            return False
        if url in self._content or any(rule.covers(url) for rule in self._restored):
            return True
        return not any(matches(pattern, url) for pattern in self._skipped)

    @cached_property
    def pages(self) -> list[str]:
        """The fetched pages that it must not miss."""
        real = (page for page in self._view.members if page.kind not in ("copy", "utility"))
        return [page.url for page in real if self.wants(page.url) and not page.is_guessed]

    def warn_of_routes(self) -> None:
        """For a crawler that runs no scripts."""
        if routes := sum("#" in url for url in self.pages):
            self._view.warn(
                f"This crawler cannot get the {counted(routes, 'page')} that scripts draw at "
                "addresses with #. Use --format browsertrix."
            )

    def requisites(self, pages: Iterable[str]) -> set[str]:
        """The stylesheets, scripts and images that `pages` name."""
        found: set[str] = set()
        for page in self._view.store.pages(pages):
            found.update(page.design.stylesheets, page.scripts, page.images)
        return found - {page.url for page in self._view.fetched}

    def seeds(self, admits: Callable[[str], bool]) -> list[str]:
        """Home, and a way into each part of the site that admitted links do not lead to."""
        view, seeds, closed = self._view, [], self._closed(admits)
        covered = set(closed)
        for url in [view.home, *sorted(self.pages, key=len)]:
            if url not in covered or url in closed:
                seeds.append(url)
                closed.discard(url)
                covered |= _reached(view.links, url, avoiding=covered)
        if len(seeds) > MOST_SEEDS:
            view.warn(
                f"Links do not join this site: it needs {len(seeds):,} seeds, and {MOST_SEEDS:,} "
                "are listed. Give the crawler the `urls` export as well."
            )
        return seeds[:MOST_SEEDS]

    def reached_from_home(self, admits: Callable[[str], bool], ends: Container[str]) -> set[str]:
        """The pages that admitted links lead to, if those on the pages in `ends` are ignored."""
        links = {url: targets for url, targets in self._view.links.items() if url not in ends}
        return _reached(links, self._view.home, avoiding=self._closed(admits))

    def replay(self, admits: Callable[[str], bool], seeds: Sequence[str]) -> str:
        """Put each fetched page to the exported rules. Warn of mistakes, and return the outcome."""
        view, listed = self._view, set(seeds)
        missed = [url for url in self.pages if url not in listed and not admits(url)]
        leaked = [page.url for page in view.fetched if not page.in_site and admits(page.url)]
        for urls, fate in (
            (missed, "of the site would be missed"),
            (leaked, "left out would be crawled"),
        ):
            if urls:
                view.warn(f"With this scope, {counted(len(urls), 'page')} {fate}: {examples(urls)}")
        fetched = counted(len(view.fetched), "fetched page")
        return f"Replayed over {fetched}: {len(missed) + len(leaked):,} on the wrong side."

    def _closed(self, admits: Callable[[str], bool]) -> set[str]:
        """Pages that are not admitted, or that a link spells so, as `/docs` does `/docs/`."""
        refused = (d for d in self._view.decisions.values() if not admits(d.url))
        return {decision.same_as or decision.url for decision in refused}

    def _skipped_patterns(self, rules: Sequence[Rule]) -> Iterator[str]:
        """Content that fits one becomes seeds, so one that fits much of it is not handed over."""
        included = {rule.prefix for rule in rules if rule.is_correction and rule.include}
        for pattern in (skipped.pattern for skipped in self._view.site.patterns):
            if not included.isdisjoint([pattern, pattern.removesuffix("*")]):
                continue
            if sum(matches(pattern, url) for url in self._content) <= MOST_SEEDS // 10:
                yield pattern
            else:
                self._view.warn(f"The skipped pattern {pattern} fits content too, so it stays in.")

    def _add_prefixes(self, rules: Sequence[Rule], included_patterns: Sequence[Rule]) -> None:
        kept: dict[str, Rule] = {}
        for rule in sorted(rules, key=_selector):
            above = [kept[p] for p in prefixes_of(_selector(rule).text) if p in kept]
            stops_a_pattern = any(
                names_host(pattern.prefix)
                and rule.prefix.startswith(head(pattern.prefix))
                and not overrides(pattern, rule)
                for pattern in included_patterns
            )
            if rule.include == (bool(above) and above[0].include) and not stops_a_pattern:
                continue
            kept[_selector(rule).text] = rule
            if not rule.include:
                inside = (p for p in included_patterns if overrides(p, rule))
                self.excludes[_selector(rule)] = list(map(_selector, inside))
                continue
            for outer in above:
                if outer.include:
                    break
                self.excludes[_selector(outer)].append(_selector(rule))
            else:
                self.includes.append(_selector(rule))

    def _add_patterns(self, patterns: Sequence[Rule], prefixes: Sequence[Rule]) -> None:
        for rule in patterns:
            if not rule.include:
                stronger = [p for p in patterns if p.include and precedence(p) > precedence(rule)]
                stronger += [p for p in prefixes if p.include and not overrides(rule, p)]
                self.excludes[_selector(rule)] = list(map(_selector, stronger))
            elif names_host(rule.prefix):
                self.includes.append(_selector(rule))


def examples(urls: Sequence[str]) -> str:
    return ", ".join(urls[:_EXAMPLES]) + (", ..." if len(urls) > _EXAMPLES else "")


def _reached(
    links: Mapping[str, Sequence[str]], start: str, avoiding: Container[str] = ()
) -> set[str]:
    """The pages that `links` lead to from `start`, itself included."""
    found, waiting = {start}, [start]
    while waiting:
        for target in links.get(waiting.pop(), ()):
            if target not in found and target not in avoiding:
                found.add(target)
                waiting.append(target)
    return found


def _selector(rule: Rule) -> Selector:
    if rule.is_pattern:
        return Selector(rule.prefix, is_pattern=True)
    return Selector(rule.prefix.removesuffix("/"))


def _scope_of(view: SiteView) -> Scope:
    if view.site.rules:
        return view.scope
    view.warn(
        f"The {view.site.walk} walk makes no rules, so these were fitted to its verdicts on "
        f"{counted(len(view.fetched), 'page')}. For any other URL they are a guess; "
        "--walk guided finds real ones."
    )
    return Scope([*rules_for(view.fetched), *view.scope.rules()])


def rules_for(pages: Sequence[Decision]) -> list[Rule]:
    """The fewest prefixes that give these verdicts, each as long as it can be."""
    verdicts = {place(page.url).removesuffix("/"): page.in_site for page in pages}
    children: dict[str, set[str]] = defaultdict(set)
    for location in verdicts:
        trail = [prefix for prefix in prefixes_of(location) if not prefix.endswith("/")]
        for child, parent in zip(trail, [*trail[1:], ""], strict=True):
            children[parent].add(child)
    prefixes = sorted(set[str]().union(*children.values()), key=len)

    # For each prefix and the side that it inherits: how many rules it takes, and its own side.
    best: dict[tuple[str, bool], tuple[int, bool]] = {}
    for prefix in reversed(prefixes):
        sides = [verdicts[prefix]] if prefix in verdicts else [False, True]
        below = {side: sum(best[child, side][0] for child in children[prefix]) for side in sides}
        for inherited in (False, True):
            cost, _, side = min((below[s] + (s != inherited), s != inherited, s) for s in sides)
            best[prefix, inherited] = cost, side

    rules, waiting = [], [(host, False) for host in children[""]]
    while waiting:
        prefix, inherited = waiting.pop()
        side = best[prefix, inherited][1]
        if side != inherited:
            rules.append(Rule(prefix=prefix, include=side, reason=""))
        waiting += [(child, side) for child in children[prefix]]
    return rules
