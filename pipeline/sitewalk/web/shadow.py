"""Declared shadow roots, which a browser shows in place of their host's own children."""

import re
from collections import defaultdict

from selectolax.lexbor import LexborHTMLParser, LexborNode

_DECLARED = re.compile(r"<template\s[^<>]*shadowroot")
_ROOTS = "template[shadowrootmode], template[shadowroot]"
_DEEPEST = 12


def with_shadow_roots(markup: str) -> str:
    """The markup of the tree that is drawn: each root in its host, with its slots filled."""
    if "shadowroot" not in markup or not _DECLARED.search(markup):
        return markup
    tree = LexborHTMLParser(markup)
    for _ in range(_DEEPEST):  # A root's own roots come to light once it is in place.
        roots = tree.css(_ROOTS)
        for root in reversed(roots):
            if host := root.parent:
                _attach(root, host)
        if not roots:
            break
    return tree.html or ""


def _attach(root: LexborNode, host: LexborNode) -> None:
    inner = (root.html or "").partition(">")[2].removesuffix("</template>")
    root.decompose(recursive=False)
    shadow = LexborHTMLParser(f"<body>{inner}")
    slotted: dict[str, str] = defaultdict(str)
    for child in host.iter(include_text=True):
        slotted[child.attrs.sget("slot") if child.is_element_node else ""] += child.html or ""
    for style in shadow.css("style"):  # Its rules hold for the root alone.
        style.decompose(recursive=False)
    for slot in reversed(shadow.css("slot")):
        if (children := slotted.pop(slot.attrs.sget("name"), "")).strip():
            slot.inner_html = children
    host.inner_html = (shadow.body and shadow.body.inner_html) or ""
