"""A site, as `crawl` and `sites` show it to a person."""

import logging
from typing import TYPE_CHECKING

from sitewalk.cli.show import show_json, show_line, show_table

if TYPE_CHECKING:
    from sitewalk import BoundaryDoubt, Changes, ScopeRule, Site, Topic, UrlPattern

logger = logging.getLogger(__name__)

_SHOWN = 10
_KINDS = {
    "content": ("page", "pages"),
    "listing": ("listing", "listings"),
    "copy": ("copy", "copies"),
    "utility": ("utility page", "utility pages"),
}
_ENDINGS = {
    "max-pages": "cut short by --max-pages; a higher limit continues it",
    "max-steps": "stopped at --max-steps; a higher limit continues it",
    "max-time": "cut short by --max-time; the same command continues it",
    "interrupted": "interrupted; the same command continues it",
    "unreached": "not complete: {unreached:,} URLs were not reached; the same command asks again",
    "sampled": "only the few pages that name its topic; `sitewalk crawl` goes on",
    "needs-render": "not complete: its pages need --render",
}


def show_site(site: "Site", *, as_json: bool) -> None:
    for warning in site.warnings:
        logger.warning("%s", warning)
    if as_json:
        show_json(site)
        return
    ending = _ENDINGS.get(site.stopped, site.stopped).format(unreached=site.unreached)
    show_table(
        [],
        [
            ("Site", site.site),
            ("Title", site.title),
            ("Content", _kinds_in_words(site.kinds)),
            ("Pages", f"{site.pages:,} in the site, of {site.fetched:,} fetched ({ending})"),
            ("Topic", topic_in_words(site.topic)),
        ],
    )
    _show_rules("Boundary", [rule for rule in site.rules if rule.include])
    _show_rules("Left out", [rule for rule in site.rules if not rule.include])
    _show_doubts(site.doubts)
    _show_patterns(site.patterns)
    show_line("\nKey pages", bold=True)
    show_table([], enumerate(site.key_pages[:_SHOWN], 1), "  ")
    if site.changes:
        _show_changes(site.changes)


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


def topic_in_words(topic: "Topic | None") -> str:
    if topic is None:
        return "not named"
    if topic.label is None:
        return f"none ({topic.status})"
    doubt = ", unsure" if topic.status == "unsure" else ""
    return f"{topic.label} ({topic.confidence or 0:.0%}{doubt})"


def _show_rules(heading: str, rules: list["ScopeRule"]) -> None:
    if rules:
        show_line(f"\n{heading}", bold=True)
    for rule in rules[: 2 * _SHOWN]:
        show_line(f"  {'+' if rule.include else '-'} {rule.prefix}  ({rule.confidence:.0%} sure)")
        show_line(f"    {rule.reason}")
    if len(rules) > 2 * _SHOWN:
        show_line(f"  and {len(rules) - 2 * _SHOWN:,} more, which --json lists")


def _kinds_in_words(kinds: dict[str, int]) -> str:
    content, *others = (
        f"{kinds[kind]:,} {one if kinds[kind] == 1 else several}"
        for kind, (one, several) in _KINDS.items()
        if kinds.get(kind)
    )
    return f"{content}, beside {', '.join(others)}" if others else content


def _show_patterns(patterns: list["UrlPattern"]) -> None:
    if not patterns:
        return
    skipped = sum(pattern.skipped for pattern in patterns)
    show_line(f"\nSkipped: {skipped:,} URLs of patterns that added nothing", bold=True)
    rows = [(f"{p.skipped:,}", p.fetched, p.kind, p.pattern) for p in patterns[:_SHOWN]]
    show_table(("URLs", "Tried", "Kind", "Pattern"), rows, "  ")
    if len(patterns) > _SHOWN:
        show_line(f"  and {len(patterns) - _SHOWN:,} more, which --json and the report list")
    show_line("  --every-url fetches them all. To bring one back at the next crawl:")
    show_line(f"  {patterns[0].command}")


def _show_doubts(doubts: list["BoundaryDoubt"]) -> None:
    if doubts:
        show_line("\nWorth a look", bold=True)
    for doubt in doubts:
        show_line(
            f"  {doubt.prefix}  ({doubt.confidence:.0%} sure, {doubt.pages:,} pages at stake)"
        )
        show_line(f"    {doubt.reason}")
        show_line(f"    To overturn it: {doubt.command}")


def _show_changes(changes: "Changes") -> None:
    moved = {url for move in changes.moved for url in (move.from_, move.to)}
    kinds = {"added": changes.added, "changed": changes.changed, "gone": changes.gone}
    kinds = {kind: [url for url in urls if url not in moved] for kind, urls in kinds.items()}
    kinds |= {"moved": [f"{m.from_} -> {m.to}" for m in changes.moved]} if moved else {}
    kinds |= {"not checked": changes.unchecked} if changes.unchecked else {}
    counts = ", ".join(f"{len(urls):,} {kind}" for kind, urls in kinds.items())
    show_line(f"\nChanges: {counts}", bold=True)
    show_table([], ((kind, url) for kind, urls in kinds.items() for url in urls), "  ")
