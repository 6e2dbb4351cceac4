"""A boundary as a short list of URL prefixes and patterns, each in or out."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from sitewalk.options import Kind
from sitewalk.web.globs import head, matches, names_host, read_pattern
from sitewalk.web.urls import place, spellings, without_index


class Rule(Struct, frozen=True, kw_only=True):
    """Everything at or below `prefix` is in or out, unless a longer prefix says otherwise."""

    prefix: str
    """Without scheme and `www.`. `a.test/lab/` covers `/lab` and `/lab/x`, but not `/labour`.

    `a.test/w?id=1` covers `/w?id=1&tab=2`. With a `*` it is a pattern for the whole URL.
    """
    include: bool
    reason: str
    confidence: float = 1.0
    is_correction: bool = False
    """The user made this rule. It beats every rule that a walk made."""
    kind: Kind | None = None
    """The kind that the user has given its pages."""

    @property
    def is_pattern(self) -> bool:
        # A directory that a walk found may really be called `*`.
        is_made_up = self.is_correction or "?" in self.prefix or "*://" in self.prefix
        return "*" in self.prefix and is_made_up

    def covers(self, url: str) -> bool:
        """Whether the rule speaks of `url`, whichever rule decides it."""
        if self.is_pattern:
            return matches(self.prefix, url)
        return self.prefix.removesuffix("/") in prefixes_of(place(url))


def correction(typed: str, *, include: bool) -> Rule:
    """The rule that a user means by `include RULE` or `exclude RULE`."""
    prefix = _read(typed)
    reason = f"In: you included {prefix}" if include else f"Out: you excluded {prefix}"
    return Rule(prefix=prefix, include=include, reason=reason, is_correction=True)


def merged(*lists: Iterable[Rule]) -> list[Rule]:
    """Of two rules for one prefix, the later holds."""
    by_prefix = {rule.prefix: rule for rules in lists for rule in rules}
    return [by_prefix[prefix] for prefix in sorted(by_prefix)]


def _read(typed: str) -> str:
    if "*" in typed.partition("#")[0]:
        pattern = read_pattern(typed)
        is_directory = pattern == f"{head(pattern)}*" and pattern.endswith("/*")
        return head(pattern) if is_directory and "?" not in pattern else pattern
    prefix = place(spellings(typed)[0])
    if "?" in prefix:
        return prefix
    prefix = without_index(prefix)
    name = prefix.rpartition("/")[2]
    return f"{prefix}/" if name and "." not in name else prefix


class Scope:
    """The longest prefix decides, unless a pattern overrides it. Corrections come first."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._corrections: dict[str, Rule] = {}
        self._found: dict[str, Rule] = {}
        self._patterns: list[Rule] = []
        for rule in rules:
            if rule.is_pattern:
                self._patterns.append(rule)
            else:
                tier = self._corrections if rule.is_correction else self._found
                tier[rule.prefix.removesuffix("/")] = rule
        self._patterns.sort(key=precedence, reverse=True)

    def rule_for(self, url: str) -> Rule | None:
        """The rule that decides `url`. With none, it is outside the site."""
        rule = _longest(self._corrections, place(url)) or _longest(self._found, place(url))
        for pattern in self._patterns:
            if matches(pattern.prefix, url) and overrides(pattern, rule):
                return pattern
        return rule

    def contains(self, url: str) -> bool:
        rule = self.rule_for(url)
        return rule is not None and rule.include

    def rules(self) -> list[Rule]:
        """The rules in force, sorted by prefix."""
        found = [r for r in self._found.values() if not _longest(self._corrections, r.prefix)]
        corrected = {rule.prefix for rule in self._patterns if rule.is_correction}
        found += [r for r in self._patterns if r.is_correction or r.prefix not in corrected]
        return sorted([*found, *self._corrections.values()], key=lambda rule: rule.prefix)


def precedence(pattern: Rule) -> tuple[bool, int, bool]:
    """Of two patterns, the user's wins, then the one that spells out more, then the exclusion."""
    return pattern.is_correction, len(pattern.prefix.replace("*", "")), not pattern.include


def overrides(pattern: Rule, rule: Rule | None) -> bool:
    """Whether `pattern` decides a URL that it matches, and that lies under the prefix `rule`.

    An inclusion reaches only into what it names: `a.test/*/edit` brings in no part of a neighbour
    at `a.test/~bo/`. An exclusion yields only to an included prefix that lies inside it.
    """
    if rule is None:
        return not pattern.include or names_host(pattern.prefix)
    if rule.is_correction and not pattern.is_correction:
        return False
    if pattern.include == rule.include:
        return True
    if pattern.include:
        is_whole_host = rule.prefix.partition("/")[2] == "" and names_host(pattern.prefix)
        return is_whole_host or head(pattern.prefix).startswith(rule.prefix.removesuffix("/"))
    return not (rule.is_correction and matches(pattern.prefix, f"http://{rule.prefix}"))


def _longest(rules: dict[str, Rule], location: str) -> Rule | None:
    if not rules:
        return None
    return next((rules[prefix] for prefix in prefixes_of(location) if prefix in rules), None)


def prefixes_of(location: str) -> Iterator[str]:
    """The prefixes that cover `location`, the longest first."""
    path, _, query = location.partition("?")
    while query:
        yield f"{path}?{query}"
        query = query.rpartition("&")[0]
    while path:
        yield path
        path = path.rpartition("/")[0]
