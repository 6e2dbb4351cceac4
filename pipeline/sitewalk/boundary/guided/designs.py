"""The pages of one section, clustered by design as they arrive.

A section is judged on its prevailing design. A manual's generated reference or a few slide shows
cannot then blur what its own pages show, and later pages can overturn what the first ones said.
"""

from dataclasses import dataclass

from sitewalk.boundary.guided.fingerprint import Fingerprint

_MAX_DESIGNS = 4
_KEPT_OF_EACH = 6


@dataclass(slots=True)
class _Design:
    kept: list[Fingerprint]
    votes: int = 0


class Designs:
    __slots__ = ("_designs",)

    def __init__(self) -> None:
        self._designs: list[_Design] = []

    def add(self, fingerprint: Fingerprint, *, votes: bool) -> bool:
        """Returns whether the pages that stand for the section have changed."""
        before = self.prevailing()
        design = next((d for d in self._designs if _are_alike(d.kept[0], fingerprint)), None)
        if design is None:
            if len(self._designs) == _MAX_DESIGNS:
                self._designs.remove(min(reversed(self._designs), key=_strength))
            self._designs.append(design := _Design([]))
        if any(page.spot == fingerprint.spot for page in design.kept):
            return False
        design.votes += votes
        if len(design.kept) < _KEPT_OF_EACH:
            design.kept.append(fingerprint)
        return self.prevailing() != before

    def prevailing(self) -> list[Fingerprint]:
        return list(max(self._designs, key=_strength).kept) if self._designs else []

    def all_kept(self) -> list[Fingerprint]:
        return [page for design in self._designs for page in design.kept]


def _strength(design: _Design) -> tuple[int, int]:
    return design.votes, len(design.kept)


def _are_alike(first: Fingerprint, second: Fingerprint) -> bool:
    if first.local_stylesheets or second.local_stylesheets:
        return not first.local_stylesheets.isdisjoint(second.local_stylesheets)
    return first.stylesheets == second.stylesheets or bool(first.stylesheets & second.stylesheets)
