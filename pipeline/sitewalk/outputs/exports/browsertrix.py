"""A configuration file for Browsertrix Crawler."""

import re
from collections.abc import Iterator

from sitewalk.outputs.exports import patterns
from sitewalk.outputs.exports.handover import hand_over, replay
from sitewalk.outputs.view import SiteView

_SEED = "  - url: {}\n    scopeType: custom\n"


def configuration(view: SiteView) -> Iterator[str]:
    scope = hand_over(view)
    includes = [_pattern(prefix) for prefix in scope.includes]
    # An exclusion beats every inclusion, so it has to step around those inside it.
    excludes = [
        "^" + "".join(f"(?!{_pattern(kept)[1:]})" for kept in inside) + _pattern(prefix)[1:]
        for prefix, inside in scope.excludes.items()
    ]
    include, exclude = (re.compile("|".join(each) or "(?!)") for each in (includes, excludes))

    def admits(url: str) -> bool:
        path, mark, query = url.partition("?")
        tested = path + mark + "&".join(sorted(query.split("&")))
        return url in scope.seeds or bool(include.search(tested) and not exclude.search(tested))

    yield f"# The scope of {view.home} for Browsertrix Crawler: crawl --config FILE\n"
    yield f"# {replay(view, admits)}\n"
    yield "useRobots: true\nseeds:\n"
    lists = {key: each for key, each in (("include", includes), ("exclude", excludes)) if each}
    home, *others = scope.seeds
    yield _SEED.format(_quoted(home))
    for key, values in lists.items():
        yield f"    {key}: &{key}\n" if others else f"    {key}:\n"
        yield from (f"      - {_quoted(value)}\n" for value in values)
    for seed in others:
        yield _SEED.format(_quoted(seed))
        yield from (f"    {key}: *{key}\n" for key in lists)


def _pattern(prefix: str) -> str:
    """Browsertrix sorts a URL's parameters before it tests them, so their order cannot count."""
    path, _, query = prefix.partition("?")
    if not query:
        return patterns.pattern(prefix)
    wanted = "".join(f"(?=(.*&)?{patterns.literal(one)}(&|$))" for one in query.split("&"))
    return rf"{patterns.start(path)}\?{wanted}"


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
