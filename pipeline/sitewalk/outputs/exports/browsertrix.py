"""A configuration file for Browsertrix Crawler."""

import re
from collections.abc import Iterator

from sitewalk.outputs.exports import patterns
from sitewalk.outputs.exports.handover import Handover
from sitewalk.outputs.exports.patterns import Selector
from sitewalk.outputs.view import SiteView

_SEED = "  - url: {}\n    scopeType: custom\n"
_DECODED_IN_PATH = {f"%{ord(c):02X}": c for c in "!%'()*[]|"}
_DECODED_IN_QUERY = {f"%{ord(c):02X}": c for c in "!$%&()*+,/:;=?@[\\]|"} | {"%20": "+"}


def configuration(view: SiteView) -> Iterator[str]:
    scope = Handover(view)
    includes = [_regex(selector) for selector in scope.includes]
    excludes = [
        patterns.unless(_regex(selector), map(_regex, kept))
        for selector, kept in scope.excludes.items()
    ]
    include, exclude = (re.compile("|".join(each) or "(?!)") for each in (includes, excludes))

    def admits(url: str) -> bool:
        tested = _as_tested(url)
        return bool(include.search(tested) and not exclude.search(tested))

    seeds = scope.seeds(admits)
    yield f"# The scope of {view.home} for Browsertrix Crawler: crawl --config FILE\n"
    yield f"# {scope.replay(admits, seeds)}\n"
    seed_lines = _SEED
    if any("#" in url for url in scope.pages):  # Or all of an app's routes would be one URL.
        yield "allowHashUrls: true\n"
        seed_lines += "    allowHash: true\n"
    yield "# useRobots needs Browsertrix Crawler 1.10 or later.\nuseRobots: true\nseeds:\n"
    lists = {key: each for key, each in (("include", includes), ("exclude", excludes)) if each}
    home, *others = seeds
    yield seed_lines.format(_quoted(home))
    for key, values in lists.items():
        yield f"    {key}: &{key}\n" if others else f"    {key}:\n"
        yield from (f"      - {_quoted(value)}\n" for value in values)
    for seed in others:
        yield seed_lines.format(_quoted(seed))
        yield from (f"    {key}: *{key}\n" for key in lists)


def _as_tested(url: str) -> str:
    """A URL with single slashes and sorted parameters. `_literal` allows for the rest."""
    path, mark, query = url.partition("?")
    parameters = sorted(query.split("&"), key=lambda parameter: parameter.partition("=")[0])
    return re.sub("(?<!:)//+", "/", path) + mark + "&".join(parameters)


def _regex(selector: Selector) -> str:
    """Browsertrix sorts a URL's parameters before it tests them, so their order cannot count."""
    text, is_pattern = selector
    path, _, query = text.partition("?")
    if is_pattern and not query and "&" in text:
        first, *others = text.split("&")
        return f"{patterns.wild_start(first, _in_query).replace('^', '^(?=', 1)})" + "".join(
            f"(?=.*[?&]{patterns.wild(parameter, _in_query)}(&|$))" for parameter in others
        )
    if not query:
        return patterns.regex(selector, _in_query if is_pattern and "=" in text else _in_path)
    start = patterns.wild_start if is_pattern else patterns.start
    parameters = query.split("&")
    spelt = (patterns.wild(p, _in_query) if is_pattern else _in_query(p) for p in parameters)
    wanted = "".join(f"(?=(.*&)?{parameter}(&|$))" for parameter in spelt)
    no_more = f"[^&]*(&[^&]*){{{len(parameters) - 1}}}$" if is_pattern and "*" not in query else ""
    return rf"{start(path, _in_path)}\?{wanted}{no_more}"


def _in_path(text: str) -> str:
    return re.sub("//+", "/+", _literal(text, _DECODED_IN_PATH))


def _in_query(text: str) -> str:
    return _literal(text, _DECODED_IN_QUERY)


def _literal(text: str, decoded: dict[str, str]) -> str:
    """Matches `text` as written, and as Browsertrix rewrites it with normalize-url."""
    return "".join(
        f"({patterns.literal(piece)}|{patterns.literal(decoded[piece])})"
        if piece in decoded
        else patterns.literal(piece)
        for piece in re.split("(%[2-7][0-9A-F])", text)
    )


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
