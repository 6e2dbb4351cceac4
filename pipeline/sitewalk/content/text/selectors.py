"""The user's own CSS selectors for the text."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from sitewalk.errors import InputError


@dataclass(frozen=True)
class Selectors:
    """Where `keep` matches, the text is that alone. What `drop` matches is never in it."""

    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for flag, selector in self.flagged():
            try:
                LexborHTMLParser("").css(selector)
            except (SelectolaxError, ValueError):
                raise InputError(
                    f"{flag} {selector!r} is not a CSS selector.\n"
                    "Give one such as 'article' or 'div.content, #notes'."
                ) from None

    def flagged(self) -> list[tuple[str, str]]:
        return [("--keep", each) for each in self.keep] + [("--drop", each) for each in self.drop]

    def matching(self, tree: LexborHTMLParser) -> frozenset[str]:
        return frozenset(each for each in (*self.keep, *self.drop) if tree.css_first(each))

    def apply(self, tree: LexborHTMLParser) -> list[LexborNode] | None:
        """Empties what is dropped, and returns what is kept: None if `keep` matches nothing."""
        kept = _outermost(tree, self.keep)
        dropped = _outermost(tree, self.drop)
        emptied = {node.mem_id for node in dropped}
        left = [node for node in kept if not _lies_in(node, emptied)]
        for node in dropped:  # Emptied, not removed, so that a table's cells keep their columns.
            node.attrs["alt"] = ""
            for child in list(node.iter(include_text=True)):
                child.decompose(recursive=False)
        return left if kept else None


def _outermost(tree: LexborHTMLParser, selectors: tuple[str, ...]) -> list[LexborNode]:
    # Each is run alone: CSS lets one end unclosed, as `[lang` does, and it would swallow the next.
    matched = {node.mem_id for selector in selectors for node in tree.css(selector)}
    found: list[LexborNode] = []
    ids: set[int] = set()
    for node in tree.css("*") if matched else ():
        if node.mem_id in matched and not _lies_in(node, ids):
            found.append(node)
            ids.add(node.mem_id)
    return found


def _lies_in(node: LexborNode | None, ids: set[int]) -> bool:
    while node and node.mem_id not in ids:
        node = node.parent
    return node is not None
