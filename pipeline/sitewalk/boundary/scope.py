"""A boundary as a short list of URL prefixes, each in or out."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from sitewalk.web.urls import place, spellings, without_index


class Rule(Struct, frozen=True, kw_only=True):
    """Everything at or below `prefix` is in or out, unless a longer prefix says otherwise."""

    prefix: str
    """Without scheme and `www.`. `a.test/lab/` covers `/lab` and `/lab/x`, but not `/labour`."""
    include: bool
    reason: str
    confidence: float = 1.0
    is_correction: bool = False
    """The user made this rule. It beats every rule that a walk made."""


def correction(typed: str, *, include: bool) -> Rule:
    """The rule that a user means by `include PREFIX` or `exclude PREFIX`."""
    prefix = without_index(place(spellings(typed.strip().removesuffix("*"))[0]))
    name = prefix.rpartition("/")[2]
    if name and "." not in name and "?" not in prefix:
        prefix += "/"
    reason = f"In: you included {prefix}" if include else f"Out: you excluded {prefix}"
    return Rule(prefix=prefix, include=include, reason=reason, is_correction=True)


class Scope:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._corrections: dict[str, Rule] = {}
        self._found: dict[str, Rule] = {}
        for rule in rules:
            tier = self._corrections if rule.is_correction else self._found
            tier[rule.prefix.removesuffix("/")] = rule

    def rule_for(self, url: str) -> Rule | None:
        """The rule that decides `url`. With none, it is outside the site."""
        return _longest(self._corrections, place(url)) or _longest(self._found, place(url))

    def contains(self, url: str) -> bool:
        rule = self.rule_for(url)
        return rule is not None and rule.include

    def rules(self) -> list[Rule]:
        """The rules in force, sorted by prefix: among them the longest match always decides."""
        found = [r for r in self._found.values() if not _longest(self._corrections, r.prefix)]
        return sorted([*found, *self._corrections.values()], key=lambda rule: rule.prefix)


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
