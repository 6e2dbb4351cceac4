"""The rules of a scope that are worth showing."""

from collections.abc import Sequence

from sitewalk.boundary.scope import Rule, prefixes_of


def deciding(rules: Sequence[Rule]) -> list[Rule]:
    """The rules that differ from the one above them. Above them all, everything is out."""
    sides = {rule.prefix.removesuffix("/"): rule.include for rule in rules}

    def inherited(prefix: str) -> bool:
        return next((sides[p] for p in prefixes_of(prefix) if p != prefix and p in sides), False)

    return [
        rule
        for rule in rules
        if rule.is_pattern
        or rule.is_correction
        or rule.include != inherited(rule.prefix.removesuffix("/"))
    ]
