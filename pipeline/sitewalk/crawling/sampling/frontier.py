"""A frontier that hands out likely content first, and of the rest as much as each pattern earns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, islice

from sitewalk.boundary.guided.frontier import Frontier
from sitewalk.boundary.scope import Rule
from sitewalk.content.kinds import judge_pages
from sitewalk.content.patterns import Shape
from sitewalk.content.shingles import share_within
from sitewalk.content.site import SiteModel
from sitewalk.crawling.sampling import earnings
from sitewalk.crawling.sampling.pattern import FOR_CONTENT, Pattern
from sitewalk.web.blocks import PROSE_CHARS
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page
from sitewalk.web.urls import origin, place

_SPENT_TRAIT = 8
_SPENT_SCRIPT = 30
_FIRST_AT_ONCE = 3
_REVIEW_AFTER = 24
_JUDGED_OF_A_PATTERN = 30
_TEMPLATE_SAMPLE = 40  # Hundreds of crawls may run at once.
_LONG_PAGE = 400
_LONGEST_TRAIL = 3
_DIGITS = re.compile(r"\d+")


class SamplingFrontier:
    """Tell it what was `asked`, and `note` each answer before the walk sees it.

    Views wait until the likely content is in. They can then be compared with the pages that they
    are views of, and a link is new only if nothing else would have given it.
    """

    def __init__(
        self, landing: Page, likely: Frontier, inclusions: Sequence[Rule], *, every_url: bool
    ) -> None:
        """With `every_url`, only the patterns whose pages say nothing new are stopped."""
        self._every_url = every_url
        self._model = SiteModel(landing.url, _TEMPLATE_SAMPLE)
        self._likely = likely
        self._inclusions = inclusions
        self._vouched: set[str] = set()
        self._patterns: dict[str, Pattern] = {}
        self._parked: dict[str, Pattern] = {}
        self._due: dict[str, Pattern] = {}
        self._out: dict[str, Pattern] = {}
        self._finders: dict[str, str] = {}
        self._finder = landing.url
        self._spent: Counter[str] = Counter()
        """The parameters and scripts that have added nothing, with the requests that they took."""
        self._answers = self._reviewed = self._settled = self._unjudged = 0
        self._model.add(landing)

    def push(self, url: str) -> None:
        self._model.know(url)
        self._finders.setdefault(url, self._finder)
        self._likely.push(url)

    def pop(self) -> str | None:
        self._regroup(growth=1.4 if self._answers < 10 * _REVIEW_AFTER else 2.5)
        if self._unjudged >= _REVIEW_AFTER or self._answers >= 4 * self._reviewed + _REVIEW_AFTER:
            self._review()
        if url := self._pop_likely():
            return url
        if self._parked and not any(pattern.is_promising for pattern in self._out.values()):
            self._regroup(growth=1.1)  # Nothing is sampled or given up on an old grouping.
        url = self._pop_likely() or self._pop_parked()
        if url is None and self._parked and not self._out and self._answers > self._settled:
            self._settled = self._answers
            self._review()
            return self._pop_likely() or self._pop_parked()
        return url

    def asked(self, url: str) -> None:
        self._out[url] = self._pattern_of(url)
        self._out[url].out += 1

    def note(self, fetch: Fetch) -> None:
        url = self._finder = fetch.url
        pattern = self._out.pop(url)
        pattern.out -= 1
        self._answers += 1
        if pattern.is_waiting:
            self._due[pattern.shape.pattern] = pattern
        self._unjudged += not pattern.is_promising
        if fetch.page and self._needs_no_look(fetch.page, pattern):
            pattern.note(url, "page", earnings.TRUSTED)
        elif fetch.page:
            self._model.add(fetch.page)
            pattern.note(url, "page", 0)
            pattern.unread.append(url)
        else:
            gave = earnings.of_no_page(fetch, pattern.shape)
            pattern.note(url, "untried" if self._every_url else gave, 0)
            if fetch.target and fetch.target != url:
                self._model.aliases[url] = fetch.target

    def vouch_for(self, urls: Iterable[str]) -> None:
        """What a sitemap lists is never skipped."""
        self._finder = ""
        self._vouched.update(urls)
        if self._vouched:
            self._unpark()

    def given_up(self) -> Iterator[Pattern]:
        """The patterns whose remaining URLs are not to be fetched."""
        waiting = [p for p in self._parked.values() if p.is_waiting and not p.out]
        rare: dict[str, Pattern] = {}
        for pattern in filterfalse(self._may_go_on, waiting):
            if pattern.counts["page"] and self._answers > self._reviewed and not self._every_url:
                continue  # A limit ended the crawl before its samples were judged.
            if not (pattern.is_rare and self._spent[pattern.script] >= _SPENT_SCRIPT):
                yield pattern
                continue
            # One line for a script's endless combinations of parameters.
            merged = rare.setdefault(pattern.script, Pattern(Shape(f"{pattern.script}*")))
            for url in pattern.waiting:
                merged.park(url)
        for pattern in self._patterns.values():
            for url, gave in pattern.gave.items() if pattern.script in rare else ():
                rare[pattern.script].note(url, gave, 0)
        yield from rare.values()

    def _needs_no_look(self, page: Page, pattern: Pattern) -> bool:
        """One more long page at a plain path, which no view will have to be compared with."""
        if not (pattern.shape.is_plain and pattern.is_promising and self._reviewed):
            return False
        stem = page.url.rpartition(".")[0] if page.url.endswith(".html") else page.url.rstrip("/")
        host = origin(page.url)
        views = (u for u in page.links if u.startswith(stem) or ("?" in u and u.startswith(host)))
        if any(url != page.url for url in views):
            return False
        return sum(b.size - b.linked for b in page.blocks if b.size > PROSE_CHARS) > _LONG_PAGE

    def _pop_likely(self) -> str | None:
        while url := self._likely.pop():
            pattern = self._pattern_of(url)
            is_a_tab = not pattern.good and self._is_below_its_finder(url)
            is_likely = (pattern.is_promising and not is_a_tab) or self._every_url
            if (is_likely and self._may_go_on(pattern)) or self._is_wanted(url):
                return url
            pattern.park(url)
            self._parked[pattern.shape.pattern] = self._due[pattern.shape.pattern] = pattern
        return None

    def _is_below_its_finder(self, url: str) -> bool:
        """It may be a view whose pattern has yet to show, unless a list there names it."""
        finder = self._finders.get(url, "")
        is_below = finder != self._model.home and url.startswith(finder.rstrip("/") + "/")
        return is_below and not self._model.names_of(url)

    def _pop_parked(self) -> str | None:
        """A pattern without budget leaves the queue, until it has an answer or a review."""
        is_likely_out = any(map(self._is_likely, self._out.values()))
        others_out = sum(not pattern.is_promising for pattern in self._out.values())
        while self._due:
            best = max(self._due.values(), key=self._priority)
            if best.is_waiting and self._may_go_on(best):
                # Each list may bring likely content, so at first few are asked for at a time.
                has_room = best.is_promising or others_out < _FIRST_AT_ONCE + best.fetched // 2
                is_next = has_room and (self._is_likely(best) or not is_likely_out)
                return best.take() if is_next else None
            del self._due[best.shape.pattern]
            is_unproven = best.is_waiting and best.counts["page"] and self._is_likely(best)
            if is_unproven and not best.out and not self._every_url:
                self._review()
        return None

    def _is_likely(self, pattern: Pattern) -> bool:
        """Until they are judged, plain paths and URLs with names of their own may be content."""
        example = pattern.next_waiting() if pattern.is_waiting else next(iter(pattern.gave), "")
        is_open = 2 * pattern.junk <= pattern.fetched and bool(self._model.names_of(example))
        return pattern.is_promising or is_open

    def _priority(self, pattern: Pattern) -> tuple[bool, float]:
        return self._is_likely(pattern), pattern.promise

    def _pattern_of(self, url: str) -> Pattern:
        shape = self._model.shape(url)
        if (pattern := self._patterns.get(shape.pattern)) is None:
            pattern = self._patterns[shape.pattern] = Pattern(shape)
        return pattern

    def _is_wanted(self, url: str) -> bool:
        shape = self._model.shape(url)

        def lifts_the_limit(rule: Rule) -> bool:
            """Including a directory lets it in. Only naming its views brings them back."""
            is_named = rule.is_pattern or "?" in rule.prefix or rule.kind
            is_its_script = place(url).partition("?")[0].rstrip("/") == rule.prefix.rstrip("/")
            is_a_view = shape.subject or shape.traits
            return bool(is_named or is_its_script or not is_a_view) and rule.covers(url)

        return (
            url in self._vouched
            or any(map(lifts_the_limit, self._inclusions))
            or self._is_next_in_a_series(url, shape)
        )

    def _is_next_in_a_series(self, url: str, shape: Shape) -> bool:
        """Days and a list's later pages may hold what nothing else does, however they look."""
        model, finder = self._model, self._finders.get(url, "")
        is_a_step = len(shape.traits) < 2 and _without_digits(finder) == _without_digits(url)
        is_a_step = is_a_step and self._pattern_of(url).backlog < _FIRST_AT_ONCE
        if not (is_a_step or shape.is_numbered):
            return False
        model.catch_up()
        first, before = model.page_at(shape.subject), model.pages.get(finder)
        if before is None or model.is_blank(finder):
            return False
        if first is None:
            return is_a_step
        if not ((start := self._pattern_of(first.url)).shape.is_plain or start.good):
            return False
        if before is first:
            return model.has_number_for_label(url)
        is_repeat = share_within(before.shingles, first.shingles) > 0.5 and (
            before.data == first.data or len(before.shingles) > FOR_CONTENT
        )
        return model.shape(finder)[:2] == shape[:2] and not is_repeat

    def _may_go_on(self, pattern: Pattern) -> bool:
        is_spent = self._spent[pattern.script] >= _SPENT_SCRIPT
        if is_spent and pattern.is_rare and not pattern.good:
            finder = self._finders.get(pattern.next_waiting(), "") if pattern.is_waiting else ""
            if not (finder and self._pattern_of(finder).gave.get(finder) == "content"):
                return False
        is_suspect = any(trait in self._spent for trait in pattern.shape.traits)
        if pattern.unread and not pattern.has_budget(is_suspect=is_suspect):
            self._glance_at(pattern)
        return pattern.has_budget(is_suspect=is_suspect)

    def _glance_at(self, pattern: Pattern) -> None:
        self._model.catch_up()
        is_trusted = self._every_url or pattern.shape.is_plain or pattern.is_proven
        while pattern.unread:
            url = pattern.unread.pop()
            pattern.note(url, *earnings.at_a_glance(self._model, url, is_trusted=is_trusted))

    def _review(self) -> None:
        """Judge the latest samples of each pattern that is in doubt, and settle its earnings."""
        self._reviewed, self._unjudged, model = self._answers, 0, self._model
        if self._every_url:
            return
        samples: dict[str, Pattern] = {}
        for pattern in self._patterns.values():
            self._glance_at(pattern)
            is_last_chance = self._settled == self._answers and pattern.is_waiting
            if not pattern.is_proven and (pattern.counts["page"] or is_last_chance):
                latest = islice(reversed(pattern.gave), _JUDGED_OF_A_PATTERN)
                samples |= {url: pattern for url in latest if url in model.pages}
        if not any(
            pattern.is_waiting or not pattern.shape.is_plain for pattern in samples.values()
        ):
            samples = {}  # Nothing hangs on them yet.
        pages = model.around([*samples, *map(self._finders.get, samples)])
        kinds = judge_pages(model, pages) if samples else {}
        for url, pattern in samples.items():
            pattern.note(url, *earnings.of_a_page(model, url, kinds[url]))
        self._credit_finders()
        self._find_spent()
        self._parked = {name: p for name, p in self._parked.items() if p.is_waiting}
        self._due = {name: p for name, p in self._parked.items() if self._may_go_on(p)}

    def _credit_finders(self) -> None:
        """The page that led to content has earned its request, as have those that led to that."""
        for pattern in self._patterns.values():
            pattern.fruitful.clear()
        for pattern in [p for p in self._patterns.values() if p.shape.is_plain or p.is_promising]:
            good = ("content", "page") if pattern.is_promising else ("content",)
            trail = {url for url, gave in pattern.gave.items() if gave in good}
            for _ in range(_LONGEST_TRAIL):
                finders = {finder for url in trail if (finder := self._finders.get(url))}
                trail = set()
                for url in finders:
                    its = self._patterns.get(self._model.shape(url).pattern)
                    if its and its is not pattern and its.gave.get(url, "content") != "content":
                        its.fruitful.add(url)
                        trail.add(url)

    def _find_spent(self) -> None:
        fetched: Counter[str] = Counter()
        good: Counter[str] = Counter()
        for pattern in self._patterns.values():
            # A script may serve the site's content too, which says nothing for its other views.
            script = () if pattern.is_promising else (pattern.script,)
            for trait in (*pattern.shape.traits, *script) if pattern.script else ():
                fetched[trait] += pattern.fetched
                good[trait] += pattern.fetched if pattern.is_promising else min(pattern.good, 2)
        enough = {trait: _SPENT_TRAIT + FOR_CONTENT * n for trait, n in good.items()}
        self._spent = Counter({trait: n for trait, n in fetched.items() if n >= enough[trait]})

    def _regroup(self, growth: float) -> None:
        if not self._model.regroup(growth):
            return
        self._unpark()
        before, self._patterns = self._patterns, {}
        for url in self._out:
            self.asked(url)
        for old in before.values():
            for url, gave in old.gave.items():
                new = self._pattern_of(url)
                if old.shape.is_plain and not new.shape.is_plain and url in self._model.pages:
                    new.note(url, "page", 0)  # It was judged before it was known for a view.
                else:
                    new.note(url, gave, old.earning_of(url))
            for url in old.unread:
                self._pattern_of(url).unread.append(url)
            for url in old.fruitful:
                self._pattern_of(url).fruitful.add(url)

    def _unpark(self) -> None:
        for pattern in self._parked.values():
            while pattern.is_waiting:
                self._likely.push(pattern.take())
        self._parked, self._due = {}, {}


def _without_digits(url: str) -> str:
    return _DIGITS.sub("", url)
