"""A frontier that hands out likely content first, and of the rest only as much as pays."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, islice

from sitewalk.boundary.guided.frontier import Frontier
from sitewalk.boundary.scope import Rule
from sitewalk.content.kinds import Corpus, judge_page
from sitewalk.content.patterns import Shape
from sitewalk.content.patterns.words import ANY_ACTIONS
from sitewalk.crawling.sampling.pattern import Gave, Pattern
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page

_JUDGED_AGAIN = 12
_SPENT_TRAIT = 8
_SPENT_SCRIPT = 30
_GOOD_IN = 20
_FIRST_AT_ONCE = 3
_GROWTH = 1.25
_GAVE: dict[Outcome, Gave] = {
    Outcome.FILE: "file",
    Outcome.REDIRECT: "copy",
    Outcome.FORBIDDEN: "untried",
    Outcome.NOT_ARCHIVED: "untried",
}


class SamplingFrontier:
    """Tell it what was `asked`, and `note` each answer before the walk sees it.

    Views wait until the likely content is in. They can then be compared with the pages that they
    are views of, and a link is new only if nothing else would have given it.
    """

    def __init__(self, landing: Page, likely: Frontier, inclusions: Sequence[Rule]) -> None:
        self._corpus = Corpus(landing.url)
        self._likely = likely
        self._inclusions = inclusions
        self._vouched: set[str] = set()
        self._patterns: dict[str, Pattern] = {}
        self._parked: dict[str, Pattern] = {}
        self._out: dict[str, Pattern] = {}
        self._finders: dict[str, str] = {}
        self._finder = landing.url
        self._unjudged: list[str] = []
        self._grouped_urls = self._grouped_pages = 0
        self._spent_traits: set[str] = set()
        self._spent_scripts: set[str] = set()
        self._are_traits_stale = False
        self._corpus.urls.add(landing.url)
        self._corpus.add(landing)
        self._corpus.learn(landing.url)

    def push(self, url: str) -> None:
        self._corpus.urls.add(url)
        self._finders.setdefault(url, self._finder)
        self._likely.push(url)

    def pop(self) -> str | None:
        self._judge_news()
        if len(self._corpus.urls) > 1.5 * self._grouped_urls:
            self._regroup()
        if url := self._pop_likely():
            return url
        grown = (
            (len(self._corpus.urls) + 1) / (self._grouped_urls + 1),
            len(self._corpus.pages) / (self._grouped_pages + 1),
        )
        if not self._out and max(grown) > _GROWTH:
            self._regroup()  # Nothing is sampled or given up on an old grouping.
        return self._pop_likely() or self._pop_parked()

    def asked(self, url: str) -> None:
        self._out[url] = self._pattern_of(url)
        self._out[url].out += 1

    def note(self, fetch: Fetch) -> None:
        url, self._finder = fetch.url, fetch.url
        pattern = self._out.pop(url)
        pattern.out -= 1
        if fetch.page:
            self._corpus.add(fetch.page)
            self._unjudged.append(url)
            return
        pattern.note(url, _GAVE.get(fetch.outcome, "nothing"))
        self._are_traits_stale |= bool(pattern.script)
        if fetch.target:
            self._corpus.aliases[url] = fetch.target
            other = self._pattern_of(fetch.target)
            if other.gave.get(fetch.target) == "utility":
                pattern.note(url, "utility")
            elif (
                url.count("=") < fetch.target.count("=")
                and fetch.target in other.gave
                and not fetch.status
            ):
                pattern.note(url, other.gave[fetch.target])  # The page was met under a view's URL.
                other.note(fetch.target, "copy")

    def vouch_for(self, urls: Iterable[str]) -> None:
        """What a sitemap lists is never skipped."""
        self._finder = ""
        self._vouched.update(urls)
        if self._vouched:
            self._regroup()

    def given_up(self) -> Iterator[Pattern]:
        """The patterns whose remaining URLs are not to be fetched."""
        self._judge_news()
        waiting = [p for p in self._parked.values() if p.is_waiting and not p.out]
        rare: dict[str, Pattern] = {}
        for pattern in filterfalse(self._may_go_on, waiting):
            if not (pattern.is_rare and pattern.script in self._spent_scripts):
                yield pattern
                continue
            # One line for a script's endless combinations of parameters.
            if pattern.script not in rare:
                rare[pattern.script] = Pattern(Shape(f"{pattern.script}*"), names_things=False)
            for url in pattern.waiting:
                rare[pattern.script].park(url)
        for pattern in self._patterns.values():
            for url, gave in pattern.gave.items() if pattern.script in rare else ():
                rare[pattern.script].note(url, gave)
        yield from rare.values()

    def _pop_likely(self) -> str | None:
        while url := self._likely.pop():
            pattern = self._pattern_of(url)
            if pattern.is_promising or self._is_wanted(url, pattern):
                return url
            pattern.park(url)
            self._parked[pattern.shape.pattern] = pattern
        return None

    def _pop_parked(self) -> str | None:
        if self._are_traits_stale:
            self._find_spent_traits()
        self._parked = {name: p for name, p in self._parked.items() if p.is_waiting}
        due = [pattern for pattern in self._parked.values() if not self._may_skip(pattern)]
        if not due and not any(p.is_promising or not self._may_skip(p) for p in self._out.values()):
            due = list(filter(self._may_go_on, self._parked.values()))
        if not due:
            return None
        best = max(due, key=lambda pattern: pattern.promise)
        # Each list may bring likely content, so at first only a few are asked for at a time.
        others_out = sum(not pattern.is_promising for pattern in self._out.values())
        return best.take() if others_out < _FIRST_AT_ONCE + best.fetched // 2 else None

    def _pattern_of(self, url: str) -> Pattern:
        shape = self._corpus.shape(url)
        if (pattern := self._patterns.get(shape.pattern)) is None:
            subject = shape.subject and self._corpus.aliases.get(shape.subject, shape.subject)
            is_alone = len(shape.traits) == 1 and subject in (None, self._corpus.home)
            names_things = is_alone or not shape.traits
            pattern = self._patterns[shape.pattern] = Pattern(shape, names_things=names_things)
        return pattern

    def _is_wanted(self, url: str, pattern: Pattern) -> bool:
        # Including a directory lets it in. Only naming the pattern brings its views back.
        return url in self._vouched or any(
            rule.covers(url)
            and (
                rule.is_pattern or "?" in rule.prefix or f"{rule.prefix}*" == pattern.shape.pattern
            )
            for rule in self._inclusions
        )

    def _may_skip(self, pattern: Pattern) -> bool:
        """A list's later pages may hold what nothing else does, however many have not."""
        shape = pattern.shape
        if shape.is_paging and len(shape.traits) > 1 and shape.subject:
            first_page = self._pattern_of(shape.subject)
            return first_page.shape.is_generated and first_page.is_barren
        if shape.is_mirror and shape.words.isdisjoint(ANY_ACTIONS):
            # Another version of a manual has some pages of its own, unless it says otherwise.
            pages = (self._corpus.pages.get(url) for url in islice(pattern.gave, _JUDGED_AGAIN))
            return all(page is None or page.hints.canonical for page in pages)
        return shape.is_generated and not shape.is_paging

    def _may_go_on(self, pattern: Pattern) -> bool:
        if not self._may_skip(pattern) or self._is_series(pattern):
            return True
        if (
            pattern.is_barren
            and pattern.is_rare
            and pattern.script in self._spent_scripts
            and not self._is_cited(pattern)
        ):
            return False
        return pattern.may_go_on(is_suspect=not self._spent_traits.isdisjoint(pattern.shape.traits))

    def _is_cited(self, pattern: Pattern) -> bool:
        """Whether a content page links to it, so that it deserves a look whatever its script."""
        finders = (self._finders.get(url, "") for url in pattern.first_waiting(3))
        return any(url and self._pattern_of(url).gave.get(url) == "content" for url in finders)

    def _is_series(self, pattern: Pattern) -> bool:
        """Each page leads to the next, as years do. The cap on endless spaces is enough there."""
        if len(pattern.shape.traits) != 1 or len(urls := pattern.first_waiting(3)) > 2:
            return False
        return all(self._finders.get(url) in pattern.gave and url[-1].isdigit() for url in urls)

    def _judge_news(self) -> None:
        """Once the walk has pushed a page's links, which its judgement depends on."""
        urls, self._unjudged = self._unjudged, []
        for url in urls:
            pattern = self._pattern_of(url)
            self._corpus.learn(url)
            self._judge(pattern, url)
            if pattern.shape.is_generated and len(pattern.gave) <= _JUDGED_AGAIN:
                for earlier in [
                    u
                    for u, gave in pattern.gave.items()
                    if gave == "content" and u in self._corpus.pages
                ]:
                    self._judge(pattern, earlier)  # Its pattern's template is better known now.
            self._are_traits_stale |= bool(pattern.script)
            while pattern.is_promising and pattern.is_waiting:
                self._likely.push(pattern.take())

    def _judge(self, pattern: Pattern, url: str) -> None:
        kind = "content" if pattern.is_proven else judge_page(self._corpus, url).kind
        pattern.note(url, kind)
        if kind == "content":
            self._credit_finders(url, pattern)

    def _credit_finders(self, url: str, own: Pattern) -> None:
        """The page that led here has earned its fetch, as have the lists that led to that."""
        if own.shape.is_generated and not own.is_promising:
            return
        for _ in range(3):
            if not (url := self._finders.get(url, "")):
                return
            pattern = self._pattern_of(url)
            if url in pattern.fruitful or pattern.gave.get(url) == "content":
                return
            pattern.fruitful.add(url)

    def _find_spent_traits(self) -> None:
        self._are_traits_stale = False
        fetched: Counter[str] = Counter()
        good: Counter[str] = Counter()
        for pattern in self._patterns.values():
            for trait in (*pattern.shape.traits, pattern.script) if pattern.script else ():
                fetched[trait] += pattern.fetched
                good[trait] += pattern.counts["content"] + len(pattern.fruitful)
        self._spent_traits = {
            trait for trait, n in fetched.items() if n >= _SPENT_TRAIT + _GOOD_IN * good[trait]
        }
        self._spent_scripts = {t for t in self._spent_traits if fetched[t] >= _SPENT_SCRIPT}

    def _regroup(self) -> None:
        before, self._patterns, self._parked = self._patterns, {}, {}
        self._grouped_urls, self._grouped_pages = len(self._corpus.urls), len(self._corpus.pages)
        self._corpus.regroup()
        for url in self._out:
            self.asked(url)
        content = []
        for old in before.values():
            for url in old.waiting:
                self._likely.push(url)
            for url, gave in old.gave.items():
                pattern = self._pattern_of(url)
                is_open = pattern.shape.is_generated and gave == "content" and not pattern.is_proven
                if url in self._corpus.pages and (is_open or len(pattern.gave) < _JUDGED_AGAIN):
                    gave = judge_page(self._corpus, url).kind
                pattern.note(url, gave)
                content += [url] * (gave == "content")
        for url in content:
            self._credit_finders(url, self._pattern_of(url))
        self._find_spent_traits()
