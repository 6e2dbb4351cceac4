"""A site, as `crawl` and `sites` show it to a person."""

import logging
import shutil
from textwrap import shorten
from typing import TYPE_CHECKING

from sitewalk.cli.show import show_json, show_line, show_table
from sitewalk.content.plain import counted
from sitewalk.topics.answer import USER

if TYPE_CHECKING:
    from sitewalk import (
        BoundaryDoubt,
        Changes,
        FailedSeed,
        KindDoubt,
        ScopeRule,
        Site,
        Topic,
        UrlPattern,
    )

logger = logging.getLogger(__name__)

_CHANGES_SHOWN = 3
_KINDS = {
    "content": ("page", "pages"),
    "listing": ("listing", "listings"),
    "copy": ("copy", "copies"),
    "utility": ("utility page", "utility pages"),
}
_ENDINGS = {
    "max-pages": "cut short by --max-pages",
    "max-steps": "cut short by --max-steps",
    "max-time": "cut short by --max-time",
    "unreached": "not complete: {unreached:,} URLs were not reached",
    "sampled": "only the few that name its topic",
    "needs-render": "not complete: its pages need a browser",
}


def show_site(site: "Site", *, as_json: bool, next_command: str) -> None:
    """One screen. `--json` and the report have the rest."""
    for warning in site.warnings:
        logger.warning("%s", warning)
    if as_json:
        show_json(site)
        return
    ending = _ENDINGS.get(site.stopped, site.stopped).format(unreached=site.unreached)
    parts = {
        "Site": [site.site],
        "Title": [site.title],
        "Pages": [f"{site.pages:,} in the site ({ending})"],
        "Content": [_kinds_in_words(site.kinds)],
        "Topic": [topic_in_words(site.topic)],
        "Boundary": _rules([rule for rule in site.rules if rule.include], most=1),
        "Left out": _rules([rule for rule in site.rules if not rule.include], most=2),
        "Skipped": _patterns(site.patterns),
        "Key pages": [url for url in site.key_pages if url != site.site][
            : 2 if site.changes else 4
        ],
        "Changes": _changes(site.changes) if site.changes else [],
        "Worth a look": _doubt(site),
        "Next": [next_command] if next_command else [],
    }
    rows = [
        (name * (n == 0), line) for name, lines in parts.items() for n, line in enumerate(lines)
    ]
    show_table([], rows)


def show_sites(sites: list["Site"], *, as_json: bool) -> None:
    if as_json:
        show_json(sites)
        return
    show_table(
        ("Site", "Content", "Pages", "Stopped", "Topic", "Title"),
        (
            (s.site, s.kinds["content"], s.pages, s.stopped, topic_in_words(s.topic), s.title)
            for s in sites
        ),
    )


def show_answers(answers: list["Site | FailedSeed"], *, as_json: bool) -> None:
    """A line for each row of a list."""
    if as_json:
        show_json(answers)
        return
    from sitewalk import FailedSeed

    failed = [each for each in answers if isinstance(each, FailedSeed)]
    sites = [each for each in answers if not isinstance(each, FailedSeed)]
    if sites:
        show_sites(sites, as_json=False)
    for each in failed:
        show_line(each.error.partition("\n")[0])
    for site in sites:
        if site.changes and (site.changes.added or site.changes.changed or site.changes.gone):
            show_line(f"{site.site}: {_counted_changes(site.changes)}")
    distinct = len({site.site for site in sites})
    show_line(
        f"\n{counted(len(answers), 'row')}: {counted(distinct, 'site')}, {len(failed):,} failed.",
        bold=True,
    )


def topic_in_words(topic: "Topic | None") -> str:
    if topic is None:
        return "not named"
    if topic.label is None:
        return f"none ({topic.status})"
    if topic.source == USER:
        return f"{topic.label} (your label)"
    doubt = ", unsure" if topic.status == "unsure" else ""
    return f"{topic.label} ({topic.confidence or 0:.0%}{doubt})"


def _rules(rules: list["ScopeRule"], most: int) -> list[str]:
    """The closest calls first, each with its reason."""
    lines = []
    for rule in sorted(rules, key=lambda rule: rule.confidence)[:most]:
        reason = rule.reason.partition(": ")[2].removeprefix(f"{rule.prefix} ")
        lines += [f"{rule.prefix} ({rule.confidence:.0%} sure)", _fitting(f"· {reason}")]
    if len(rules) > most:
        lines[-2] += f", and {len(rules) - most:,} more"
    return lines


def _fitting(text: str) -> str:
    return shorten(
        text, max(40, shutil.get_terminal_size((100, 24)).columns - 15), placeholder=" …"
    )


def _kinds_in_words(kinds: dict[str, int]) -> str:
    content, *others = (
        f"{kinds[kind]:,} {one if kinds[kind] == 1 else several}"
        for kind, (one, several) in _KINDS.items()
        if kinds.get(kind)
    )
    return f"{content}, beside {', '.join(others)}" if others else content


def _patterns(patterns: list["UrlPattern"]) -> list[str]:
    if not patterns:
        return []
    skipped = counted(sum(pattern.skipped for pattern in patterns), "URL")
    return [f"{skipped}, such as {patterns[0].pattern}", f"· To fetch those: {patterns[0].command}"]


def _doubt(site: "Site") -> list[str]:
    """The one with most at stake."""
    doubts: list[tuple[BoundaryDoubt | KindDoubt, str]] = [
        *((d, f"Is {d.prefix} {'in' if d.include else 'out'}?") for d in site.doubts),
        *((d, f"Is {d.pattern} {d.kind}?") for d in site.kind_doubts),
    ]
    if not doubts:
        return []
    doubt, question = max(doubts, key=lambda each: each[0].pages * (1 - each[0].confidence))
    more = f", and {len(doubts) - 1} more in the report" * (len(doubts) > 1)
    least = "" if getattr(doubt, "include", True) else "at least "
    stake = f"{doubt.confidence:.0%} sure, {least}{counted(doubt.pages, 'page')} at stake"
    return [f"{question} ({stake}){more}", f"· If not: {doubt.command}"]


def _listed_changes(changes: "Changes") -> dict[str, list[str]]:
    moved = {url for move in changes.moved for url in (move.from_, move.to)}
    kinds = {"added": changes.added, "changed": changes.changed, "gone": changes.gone}
    kinds = {kind: [url for url in urls if url not in moved] for kind, urls in kinds.items()}
    kinds |= {"moved": [f"{m.from_} -> {m.to}" for m in changes.moved]} if moved else {}
    return kinds | ({"not checked": changes.unchecked} if changes.unchecked else {})


def _counted_changes(changes: "Changes") -> str:
    return ", ".join(f"{len(urls):,} {kind}" for kind, urls in _listed_changes(changes).items())


def _changes(changes: "Changes") -> list[str]:
    listed = [f"{kind}: {url}" for kind, urls in _listed_changes(changes).items() for url in urls]
    return [_counted_changes(changes), *listed[:_CHANGES_SHOWN]]
