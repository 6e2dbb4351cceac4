"""The user's own rules, which hold from the moment that the walk knows whose home it has found."""

from collections.abc import Callable

from sitewalk.boundary.guided.places import host_of, spot
from sitewalk.boundary.scope import Rule, Scope, merged, overrides
from sitewalk.boundary.walk import ANY_HOME, Corrections
from sitewalk.web.urls import try_normalize


class CorrectionsInForce:
    def __init__(self, corrections: Corrections, seed: str) -> None:
        self._by_home = {spot(home): rules for home, rules in corrections.items() if rules}
        self._has_met_a_home = ANY_HOME in self._by_home
        self._home: str | None = None
        # A seed that is a stored home is that home until the pages say otherwise.
        self._scope = Scope(self._rules_at(seed))

    @property
    def are_pending(self) -> bool:
        """Whether some stored corrections may yet turn out to be this site's."""
        return bool(self._by_home) and self._home is None

    def excludes(self, url: str) -> bool:
        rule = self._scope.rule_for(url) if self._by_home else None
        return rule is not None and not rule.include

    def includes(self, url: str, held_by: str = "") -> bool:
        """A pattern counts only against `held_by`, the section that would keep `url` out."""
        rule = self._scope.rule_for(url) if self._by_home else None
        if rule is None or not rule.include or not rule.is_pattern:
            return rule is not None and rule.include
        return bool(held_by) and overrides(
            rule, Rule(prefix=f"{held_by}/", include=False, reason="")
        )

    def note(self, url: str) -> bool:
        """Hear of a page. Returns whether it is the home of a site with corrections."""
        is_home = spot(url) in self._by_home
        self._has_met_a_home |= is_home
        return is_home

    def update(self, find_home: Callable[[], str]) -> list[str] | None:
        """Follow the home. Returns the included prefixes' URLs, or None if nothing has changed."""
        if not self._has_met_a_home:
            return None
        home = find_home()
        rules = self._rules_at(home)
        before, self._home, self._scope = self._home, home if rules else None, Scope(rules)
        if before == self._home:
            return None
        scheme, _, host, _ = home.split("/", 3)
        spelt = {host_of(spot(home)): host}
        urls = []
        prefixes = (rule.prefix for rule in rules if rule.include and not rule.is_pattern)
        for name, slash, rest in (prefix.partition("/") for prefix in prefixes):
            urls.append(try_normalize(f"{scheme}//{spelt.get(name, name)}{slash}{rest}"))
        return [url for url in urls if url]

    def _rules_at(self, home: str) -> list[Rule]:
        return merged(self._by_home.get(spot(home), ()), self._by_home.get(ANY_HOME, ()))
