"""A wget command that saves the site as a WARC."""

import re
import shlex
from collections.abc import Iterator
from urllib.parse import quote

from sitewalk.errors import SitewalkError
from sitewalk.outputs.exports import patterns
from sitewalk.outputs.exports.handover import hand_over, replay
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import place

_LONGEST_ARGUMENT = 128 * 1024 - 100  # Linux starts no program with a longer one.


def command(view: SiteView) -> Iterator[str]:
    scope = hand_over(view)
    accept = "|".join(patterns.pattern(_spelt(prefix)) for prefix in scope.includes) or "^$"
    reject = "|".join(
        _all_but(_spelt(prefix), [_spelt(kept) for kept in inside])
        for prefix, inside in scope.excludes.items()
    )
    if max(len(accept), len(reject)) > _LONGEST_ARGUMENT:
        raise SitewalkError(
            "This scope has too many rules for one command.\n"
            "Export --format urls, and give that file to wget --input-file."
        )
    accepted, rejected = re.compile(accept), re.compile(reject or "(?!)")

    def admits(url: str) -> bool:
        tested = _spelt(url)
        return url in scope.seeds or bool(accepted.search(tested) and not rejected.search(tested))

    name = re.sub(r"[^a-z0-9.]+", "-", place(view.home).lower())[:80].strip("-.")
    lines = [
        "wget --recursive --level=inf --span-hosts",
        f"--accept-regex={shlex.quote(accept)}",
        *([f"--reject-regex={shlex.quote(reject)}"] if reject else []),
        f"--no-directories --delete-after --warc-file={shlex.quote(name)}",
        *map(shlex.quote, scope.seeds),
    ]
    yield f"# {replay(view, admits)}\n"
    yield " \\\n  ".join(lines) + "\n"


def _spelt(url: str) -> str:
    """As wget spells a URL before it tests it."""
    return quote(url, safe="%/:?[]@!$&'()*+,;=")


def _all_but(prefix: str, inside: list[str]) -> str:
    """Matches what `prefix` covers and those `inside` it do not.

    POSIX has no lookahead, so this spells out each way of parting from them.
    """
    if not inside:
        return patterns.pattern(prefix)
    ends = "$" + patterns.separators(prefix)
    kept = {
        path[len(prefix) :] + end for path in inside for end in "\0" + patterns.separators(path)
    }
    ways = []
    for shared in sorted({tail[:length] for tail in kept for length in range(len(tail))}):
        if any(shared.startswith(tail) for tail in kept):
            continue
        following = {tail[len(shared)] for tail in kept if tail.startswith(shared)}
        if shared:
            others = "[^" + "".join(sorted(following - {"\0"}, key=_bracket_order)) + "]"
            ways.append(patterns.literal(shared) + others)
            ways += [] if "\0" in following else [patterns.literal(shared) + "$"]
        else:
            ways += ["$" if end == "$" else f"[{end}]" for end in ends if end not in following]
    return f"{patterns.start(prefix)}({'|'.join(ways)})"


def _bracket_order(character: str) -> tuple[bool, bool, str]:
    """Between brackets, `]` is plain only when first and `-` only when last."""
    return character != "]", character == "-", character
