"""The problems that a user has asked not to hear of: an earlier check's, or those under a rule."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from sitewalk.crawling.past import rule_on
from sitewalk.errors import InputError
from sitewalk.outputs.audit.problem import Problem, Problems
from sitewalk.web.encoding import decode_html
from sitewalk.web.urls import try_normalize


class _Earlier(msgspec.Struct):
    problem: str
    url: str


class Known:
    def __init__(self, home: str, since: Path | None, ignore: Sequence[str]) -> None:
        self._home = home
        self._earlier = _read(since) if since else set()
        self._rules = [rule_on(home, typed, include=False) for typed in ignore]

    def left_out_of(self, problems: Iterable[Problem]) -> Problems:
        new = Problems()
        for problem in problems:
            urls = filter(
                None, (try_normalize(u, self._home) for u in (problem.url, *problem.redirects))
            )
            if any(rule.covers(url) for url in urls for rule in self._rules):
                new.ignored += 1
            elif (problem.problem, problem.url) in self._earlier:
                new.known += 1
            else:
                new.append(problem)
        return new


def _read(path: Path) -> set[tuple[str, str]]:
    try:
        rows = msgspec.json.decode(decode_html(path.read_bytes()), type=list[_Earlier])
    except (OSError, msgspec.DecodeError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(
            f"Cannot compare with {path}: {cause}.\nGive --since what `check --json` printed."
        ) from error
    return {(row.problem, row.url) for row in rows}
