"""A wget command that saves the site as a WARC."""

import re
import shlex
from collections.abc import Iterator, Sequence

from sitewalk.errors import SitewalkError
from sitewalk.outputs.exports import patterns
from sitewalk.outputs.exports.handover import Handover
from sitewalk.outputs.exports.patterns import Selector
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import place

_END = "\0"  # Stands for the end of a URL.
_LONGEST_ARGUMENT = 128 * 1024 - 100  # Linux starts no program with a longer one.
_REQUISITE = r"[^?]*\.(css|m?js|png|jpe?g|gif|webp|avif|svg|ico|woff2?|[ot]tf|eot)([?]|$)"
_MOST_SOURCES = 200
_TO_WARC = "--no-directories --delete-after --warc-file"
_CONTINUED = " \\\n  "


def command(view: SiteView) -> Iterator[str]:
    scope = Handover(view)
    scope.warn_of_routes()
    requisites = scope.requisites(scope.pages)
    includes = [patterns.regex(selector) for selector in scope.includes]
    pages = re.compile("|".join(includes) or "^$")
    accept = "|".join(includes + _sources(requisites, pages)) or "^$"
    reject = "|".join(_exclusion(*entry) for entry in scope.excludes.items())
    if max(len(accept), len(reject)) > _LONGEST_ARGUMENT:
        raise SitewalkError(
            "This scope has too many rules for one command.\n"
            "Export --format urls, and give that file to wget --input-file."
        )
    accepted, rejected = re.compile(accept), re.compile(reject or "(?!)")

    def admits(url: str) -> bool:
        return bool(accepted.search(url) and not rejected.search(url))

    # wget obeys a page's `nofollow`, which mostly comes with `noindex`.
    reached = scope.reached_from_home(admits, {d.url for d in view.members if d.is_noindex})
    rest = [url for url in scope.pages if url not in reached]
    met = set(filter(admits, scope.requisites(reached))) if rest else requisites
    rest += sorted(url for url in requisites if url not in met or not admits(url))
    name = re.sub(r"[^a-z0-9.]+", "-", place(view.home).lower())[:80].strip("-.")
    lines = [
        "wget --recursive --level=inf --span-hosts --page-requisites",
        *(["--regex-type=pcre"] if "(?!" in reject else []),
        f"--accept-regex={shlex.quote(accept)}",
        *([f"--reject-regex={shlex.quote(reject)}"] if reject else []),
        f"{_TO_WARC}={shlex.quote(name)}",
        shlex.quote(view.home),
    ]
    yield f"# {scope.replay(admits, [view.home, *rest])}\n"
    yield _CONTINUED.join(lines) + "\n"
    if rest:
        # wget would crawl the whole site again from each further seed.
        yield "# What links from home do not lead to is fetched once, and added to the WARC.\n"
        second = f"| wget --input-file=- {_TO_WARC}={shlex.quote(f'{name}-rest')}"
        yield _CONTINUED.join(["printf '%s\\n'", *map(shlex.quote, rest), second]) + "\n"
        yield f"cat ./{name}-rest.warc.gz >> ./{name}.warc.gz && rm ./{name}-rest.warc.gz\n"


def _sources(requisites: set[str], pages: re.Pattern[str]) -> list[str]:
    """Where requisites come from: a host's styles and pictures, or a script that serves them."""
    found: dict[str, None] = {}
    for url in sorted(requisites):
        if not pages.search(url):
            host, _, rest = place(url).partition("/")
            found[f"{patterns.start(host)}/{_REQUISITE}"] = None
            if not re.match(_REQUISITE, rest):
                found[f"{patterns.start(place(url).partition('?')[0])}([?]|$)"] = None
    return list(found)[:_MOST_SOURCES]


def _exclusion(selector: Selector, kept: Sequence[Selector]) -> str:
    """Not every wget has PCRE, so lookahead is used only where patterns leave no other way."""
    if any(each.is_pattern for each in (selector, *kept)):
        return patterns.unless(patterns.regex(selector), map(patterns.regex, kept))
    return _all_but(selector.text, [each.text for each in kept])


def _all_but(prefix: str, inside: list[str]) -> str:
    """Matches what `prefix` covers and those `inside` it do not.

    POSIX has no lookahead, so this spells out each way of parting from them.
    """
    if not inside:
        return patterns.regex(Selector(prefix))
    ends = _END + patterns.separators(prefix)
    kept = {
        path[len(prefix) :] + end for path in inside for end in _END + patterns.separators(path)
    }
    ways = []
    for shared in sorted({tail[:length] for tail in kept for length in range(len(tail))}):
        if any(shared.startswith(tail) for tail in kept):
            continue
        following = {tail[len(shared)] for tail in kept if tail.startswith(shared)}
        if shared:
            ways.append(patterns.literal(shared) + _none_of(following - {_END}))
            ways += [] if _END in following else [patterns.literal(shared) + "$"]
        else:
            ways += ["$" if end == _END else f"[{end}]" for end in ends if end not in following]
    return f"{patterns.start(prefix)}({'|'.join(ways)})"


def _none_of(characters: set[str]) -> str:
    """Between brackets, `]` is plain only when first and `-` only when last."""
    ordered = "".join(sorted(characters, key=lambda c: (c != "]", c == "-", c)))
    return "[^" + ordered.replace("\\", "\\\\") + "]"
