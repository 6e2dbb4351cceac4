"""The elements that a page is read from, found in one pass: each search walks the whole tree."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitewalk.web.blocks import BLOCK_TAGS

Tagged = list[tuple[str, LexborNode]]

UNSEEN = ("script", "style", "template", "svg", "noframes", "noembed", "noscript", "iframe")
PLAYERS = ("embed", "object", "audio", "video", "source")
EMBEDS = ("link", *PLAYERS)
EMPHASIS = {"h1": "h1", "h2": "h2", "h3": "h3", "u": "u"}
EMPHASIS |= {"b": "b", "strong": "b", "i": "i", "em": "i"}
_RARE = frozenset({*UNSEEN, *EMBEDS, "base", "meta", "title", "img", "input", "textarea", "frame"})
_LINKING = frozenset({"a", "area", "frame", "iframe"})
_READ = _RARE | _LINKING | BLOCK_TAGS | EMPHASIS.keys()


class Elements:
    """Each list is in document order."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self.tree = tree
        nodes = tree.root.traverse() if tree.root else ()
        self._found: Tagged = [(tag, node) for node in nodes if (tag := node.tag) in _READ]
        self._rare = [each for each in self._found if each[0] in _RARE]
        self.linking = [(t, node, node.attributes) for t, node in self._found if t in _LINKING]

    def named(self, *tags: str) -> list[LexborNode]:
        """Those of a few rare tags, seen or not."""
        assert _RARE.issuperset(tags)
        return [node for tag, node in self._rare if tag in tags]

    def seen(self) -> Tagged:
        """Takes what no reader sees out of the tree, and gives the rest."""
        gone: set[int] = set()
        for node in self.named(*UNSEEN):
            if node.mem_id not in gone:
                gone.update(below.mem_id for below in node.traverse())
                node.decompose(recursive=False)  # It takes its content along, and frees nothing.
        return [each for each in self._found if each[1].mem_id not in gone] if gone else self._found
