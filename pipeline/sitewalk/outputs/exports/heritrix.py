"""A Heritrix 3 seeds file that carries the scope as SURT prefixes.

Heritrix compares plain string prefixes, and fetches a seed whatever they say. So a wanted page
that a prefix misses or shuts out becomes a seed, and a pattern becomes the known URLs that fit it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from sitewalk.content.plain import counted
from sitewalk.outputs.exports import patterns
from sitewalk.outputs.exports.handover import MOST_SEEDS, Handover, examples
from sitewalk.outputs.exports.patterns import Selector
from sitewalk.outputs.view import SiteView
from sitewalk.web.globs import head, matches
from sitewalk.web.urls import hostname, place

_SETTING = "Set seedsAsSurtPrefixes to false on the acceptSurts bean"
_PAGE_NAME = re.compile(r"[^?]*/[^?]*\.(?:html?|php)")
_ESCAPED_IN_PATH = {ord(c): f"%{ord(c):02x}" for c in "[]^{}`"}


def seeds_file(view: SiteView) -> Iterator[str]:
    scope = Handover(view)
    scope.warn_of_routes()
    known = sorted({*view.decisions, *(target for _, target in view.outside_links)})
    accepted = _shortest(surt for selector in scope.includes for surt in _accepting(selector))
    rejected = _shortest(_rejecting(scope, known))

    def admits(url: str) -> bool:
        return _is_under(_surt(url), accepted) and not _is_under(_surt(url), rejected)

    seeds = [seed for seed in scope.seeds(admits) if not _is_ipv6(place(seed))]
    if any(_is_ipv6(selector.text) for selector in scope.includes):
        view.warn("Heritrix cannot read an IPv6 address, so those are left out. Use a host name.")
    if not all(_is_under(_surt(seed).rpartition("/")[0] + "/", accepted) for seed in seeds):
        view.warn(f"{_SETTING}, or the seeds will widen this scope.")
    if shut_out := [url for url in scope.pages if _is_under(_surt(url), rejected)]:
        view.warn(
            f"Heritrix's prefixes would reject {counted(len(shut_out), 'page')} of the site, "
            f"now listed as seeds: {examples(shut_out)}. For new pages there, use the ACCEPT "
            "rule and the REJECT rule at the end of the file."
        )
    yield f"# The scope of {view.home} for Heritrix 3: use it as seeds.txt.\n"
    yield f"# {_SETTING}.\n# {scope.replay(admits, seeds)}\n"
    yield from (f"{seed}\n" for seed in seeds)
    yield from (f"+{surt}\n" for surt in accepted)
    yield from (f"-{surt}\n" for surt in rejected)
    if scope.excludes or any(selector.is_pattern for selector in scope.includes):
        yield from (f"# {line}\n" for line in _beans(scope))


def _accepting(selector: Selector) -> list[str]:
    text, is_pattern = selector
    if is_pattern:
        return _surts(head(text)) if _is_open_ended(text) else []
    return _surts(text) if _PAGE_NAME.fullmatch(text) else _below(text)


def _rejecting(scope: Handover, known: Sequence[str]) -> Iterator[str]:
    unwanted = [url for url in known if not scope.wants(url)]
    unwanted_places = set(map(place, unwanted))
    wanted = sorted(map(_surt, [*filter(scope.wants, known), *scope.requisites(scope.pages)]))

    def cost(location: str) -> int:
        """How many wanted URLs would be rejected with `location`."""
        return sum(
            bisect_left(wanted, f"{surt}\x7f") - bisect_left(wanted, surt)
            for surt in _surts(location)
        )

    for text, is_pattern in scope.excludes:
        if not is_pattern:
            yield from _below(text)
            # `/lab/old` also takes `/lab/older`, so it is written only if a page links to it.
            if text in unwanted_places and cost(text) < MOST_SEEDS // 4:
                yield from _surts(text)
        elif _is_open_ended(text) and not cost(head(text)):
            yield from _surts(head(text))
        else:
            fitting = (url for url in unwanted if matches(text, url) and not cost(place(url)))
            yield from (_surt(url) for url in fitting if not _is_ipv6(place(url)))


def _beans(scope: Handover) -> Iterator[str]:
    """The exact scope, which only regular expressions can hold."""

    def regex(selector: Selector) -> str:
        return patterns.regex(selector, _literal)

    yield "The - lines go by the URLs that the crawl met. For a scope that holds for any URL,"
    yield "delete them, and put these beans in place of the REJECT SurtPrefixedDecideRule:"
    excludes = [patterns.unless(regex(s), map(regex, kept)) for s, kept in scope.excludes.items()]
    for decision, expressions in (("ACCEPT", map(regex, scope.includes)), ("REJECT", excludes)):
        yield '<bean class="org.archive.modules.deciderules.MatchesListRegexDecideRule">'
        yield f' <property name="decision" value="{decision}"/>'
        yield ' <property name="regexList"><list>'
        yield from (f"  <value>{escape(e, quote=False)}.*</value>" for e in expressions)
        yield " </list></property>"
        yield "</bean>"


def _literal(text: str) -> str:
    return "".join(
        f"({patterns.literal(piece)}|%{ord(piece):02X})" if number % 2 else patterns.literal(piece)
        for number, piece in enumerate(re.split(r"([\[\]^{}`])", text))
    )


def _is_open_ended(pattern: str) -> bool:
    return pattern == f"{head(pattern)}*" and "/" in pattern


def _is_ipv6(location: str) -> bool:
    return location.startswith("[")


def _below(prefix: str) -> list[str]:
    ends = patterns.separators(prefix) if "/" in prefix else "/"
    return [surt for end in ends for surt in _surts(prefix + end)]


def _surts(location: str) -> list[str]:
    """With each spelling of the host. Heritrix also leaves `%7E` and `%27` as a link has them."""
    if _is_ipv6(location):
        return []
    path = location.partition("/")[2]
    paths = dict.fromkeys([path, path.replace("~", "%7E"), path.replace("%27", "'")])
    return [_surt(f"http://{host}/{path}") for host in patterns.hosts(location) for path in paths]


def _surt(url: str) -> str:
    """`http://(test,uni,:8080)/lab` for `https://uni.test:8080/Lab`."""
    authority, _, rest = url.partition("://")[2].lower().partition("/")
    path, mark, query = rest.partition("?")
    host = hostname(f"//{authority}")
    is_address = len(patterns.hosts(host)) == 1
    labels = host if is_address else ",".join(reversed(host.split("."))) + ","
    rest = path.translate(_ESCAPED_IN_PATH) + mark + query.replace("`", "%60")
    return f"http://({labels}{authority[len(host) :]})/{rest}"


def _shortest(surts: Iterable[str]) -> list[str]:
    """Sorted, and less those that another covers."""
    kept: list[str] = []
    for surt in sorted(surts):
        if not (kept and surt.startswith(kept[-1])):
            kept.append(surt)
    return kept


def _is_under(surt: str, shortest: Sequence[str]) -> bool:
    before = bisect_left(shortest, f"{surt}\0")
    return before > 0 and surt.startswith(shortest[before - 1])
