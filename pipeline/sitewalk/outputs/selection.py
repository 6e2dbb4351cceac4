"""A stored site, narrowed to what the user asked an export for."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sitewalk.content.text.selectors import Selectors
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, ExportFormat, chosen_kinds
from sitewalk.outputs.view import SiteView
from sitewalk.stages.texts import CHUNK_SIZE
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store

_SMALLEST_CHUNK_SIZE = 20
_TEXT_FORMATS = ("jsonl", "chunks")
_PAGE_FORMATS = (*_TEXT_FORMATS, "llms-txt", "urls", "csv", "sitemap", "gexf", "graphml")


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    kinds: Collection[str]
    selectors: Selectors
    since: Path | None
    chunk_size: int
    links: bool = True


def export_options(
    format: ExportFormat,
    kind: str | Iterable[str],
    since: AnyPath | None,
    keep: str | Iterable[str],
    drop: str | Iterable[str],
    chunk_size: int | None = None,
    no_links: bool = False,
) -> ExportOptions:
    kinds, keep, drop = (
        (given,) if isinstance(given, str) else tuple(given or ()) for given in (kind, keep, drop)
    )
    for flag, is_given, formats in [
        ("--kind", kinds, _PAGE_FORMATS),
        ("--since", since is not None, _TEXT_FORMATS),
        ("--keep", keep, _TEXT_FORMATS),
        ("--drop", drop, _TEXT_FORMATS),
        ("--no-links", no_links, _TEXT_FORMATS),
        ("--chunk-size", chunk_size is not None, ("chunks",)),
    ]:
        if is_given and format not in formats:
            raise InputError(f"{flag} is not for --format {format}.\nUse {', '.join(formats)}.")
    if chunk_size is not None and chunk_size < _SMALLEST_CHUNK_SIZE:
        raise InputError(
            f"--chunk-size {chunk_size} is too small.\n"
            f"Give the most characters in a chunk, {_SMALLEST_CHUNK_SIZE} or more."
        )
    return ExportOptions(
        kinds=chosen_kinds(kinds) if kinds else (),
        selectors=Selectors(keep, drop),
        since=None if since is None else Path(since).expanduser(),
        chunk_size=chunk_size or CHUNK_SIZE,
        links=not no_links,
    )


class Selection(SiteView):
    """Its `members` are those of the kinds that were asked for."""

    def __init__(self, store: Store, site: StoredSite, options: ExportOptions) -> None:
        super().__init__(store, site)
        self.options = options

    @cached_property
    def fetched(self) -> list[Decision]:
        kinds = self.options.kinds
        return [page for page in super().fetched if not kinds or page.kind in kinds]

    @cached_property
    def links(self) -> dict[str, list[str]]:
        chosen = {page.url for page in self.members}
        return {
            source: [target for target in targets if target in chosen]
            for source, targets in self.store.links(self.home)
            if source in chosen
        }

    @cached_property
    def outside_links(self) -> list[tuple[str, str]]:
        return [] if self.options.kinds else super().outside_links

    @cached_property
    def readable(self) -> list[Decision]:
        """The pages for a reader: the content, unless other kinds were asked for."""
        return [p for p in self.members if self.options.kinds or p.kind == "content"]
