"""The rarer elements of a page, found in one pass, since each search walks the whole tree."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

UNSEEN = ("script", "style", "template", "svg", "noframes", "noembed", "noscript", "iframe")
PLAYERS = ("embed", "object", "audio", "video", "source")
EMBEDS = ("link", *PLAYERS)
_SOUGHT = (*UNSEEN, *EMBEDS, "base", "meta", "img", "input", "textarea")


class Elements:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self.tree = tree
        self._found = [(node.tag, node) for node in tree.css(",".join(_SOUGHT))]

    def named(self, *tags: str) -> list[LexborNode]:
        """In document order, with those that have been removed."""
        assert all(tag in _SOUGHT for tag in tags)
        return [node for tag, node in self._found if tag in tags]

    def remove(self, *tags: str) -> None:
        for node in self.named(*tags):
            node.decompose(recursive=False)  # It takes its content along, and frees nothing.
