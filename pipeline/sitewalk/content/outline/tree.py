"""An outline as stores keep it."""

from functools import cached_property

from msgspec import Struct


class Section(Struct, frozen=True, kw_only=True):
    title: str
    url: str | None
    """Its own page, if it has one."""
    parent: int | None
    """An index into the outline's sections. None at the top."""
    holds: tuple[str, ...]
    """The pages that are in it and in no deeper section, in the site's own order."""
    pages: int
    """The content pages in it and below."""


class Outline(Struct, frozen=True, dict=True):
    sections: tuple[Section, ...] = ()
    """As a table of contents has them: each is followed by those below it."""

    @cached_property
    def titles(self) -> dict[str, str]:
        """For each page that is in a section, the title of the deepest."""
        return {url: section.title for section in self.sections for url in section.holds}

    def path(self, section: Section) -> list[str]:
        """The titles from the top down to its own."""
        above = [] if section.parent is None else self.path(self.sections[section.parent])
        return [*above, section.title]
