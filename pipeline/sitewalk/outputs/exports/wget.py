"""A wget command that saves the site as a WARC."""

import re
import shlex
from collections.abc import Iterator

from sitewalk.errors import SitewalkError
from sitewalk.outputs.exports import patterns
from sitewalk.outputs.exports.handover import hand_over, replay
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import place

_END = "\0"  # Stands for the end of a URL.
_LONGEST_ARGUMENT = 128 * 1024 - 100  # Linux starts no program with a longer one.


def command(view: SiteView) -> Iterator[str]:
    scope = hand_over(view)
    accept = "|".join(patterns.pattern(prefix) for prefix in scope.includes) or "^$"
    reject = "|".join(_all_but(prefix, inside) for prefix, inside in scope.excludes.items())
    if max(len(accept), len(reject)) > _LONGEST_ARGUMENT:
        raise SitewalkError(
            "This scope has too many rules for one command.\n"
            "Export --format urls, and give that file to wget --input-file."
        )
    accepted, rejected = re.compile(accept), re.compile(reject or "(?!)")

    def admits(url: str) -> bool:
        return url in scope.seeds or bool(accepted.search(url) and not rejected.search(url))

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


def _all_but(prefix: str, inside: list[str]) -> str:
    """Matches what `prefix` covers and those `inside` it do not.

    POSIX has no lookahead, so this spells out each way of parting from them.
    """
    if not inside:
        return patterns.pattern(prefix)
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
