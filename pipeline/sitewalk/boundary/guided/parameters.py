"""Query parameters that may name a site, as `id` does in `club.php?id=1&tab=events`."""

from collections import Counter

from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.words import is_language

_CARRIED_BY = 2
_PARTS_TO_GIVE_UP = 3


class NamingParameters:
    """One for each script. A wiki's `title` looks the same, so each is on trial."""

    def __init__(self) -> None:
        self._keys: dict[str, str] = {}
        self._verdicts: Counter[tuple[str, bool]] = Counter()

    def learn(self, fingerprint: Fingerprint) -> bool:
        """Look for a parameter that the page's links carry along. Returns whether one is new."""
        script, _, query = fingerprint.spot.partition("?")
        if not query or script in self._keys:
            return False
        own = set(filter(_may_name, query.split("&")))
        onward = (
            link
            for link in fingerprint.links
            if link.startswith(f"{script}?") and link != fingerprint.spot
        )
        carried = Counter(
            p for link in onward for p in link.partition("?")[2].split("&") if p in own
        )
        for parameter, links in carried.most_common(1):
            if links >= _CARRIED_BY:
                self._keys[script] = parameter.partition("=")[0] + "="
        return script in self._keys

    def prefix_of(self, location: str) -> str | None:
        """`a.test/club.php?id=1` for any spot that has this script and parameter."""
        script, _, query = location.partition("?")
        key = self._keys.get(script)
        named = (p for p in query.split("&") if key and p.startswith(key) and _may_name(p))
        return next((f"{script}?{parameter}" for parameter in named), None)

    def record(self, prefix: str, is_site: bool) -> None:
        self._verdicts[prefix.partition("?")[0], is_site] += 1

    def is_on_trial(self, prefix: str) -> bool:
        """False once several values have given parts of the site, and none a site."""
        script = prefix.partition("?")[0]
        return self._verdicts[script, True] > 0 or self._verdicts[script, False] < _PARTS_TO_GIVE_UP


def _may_name(parameter: str) -> bool:
    value = parameter.partition("=")[2]
    return bool(value) and "/" not in parameter and "*" not in parameter and not is_language(value)
