"""Formulas as TeX, once each: from MathML, KaTeX, MathJax and MediaWiki."""

from collections.abc import Mapping

from selectolax.lexbor import LexborNode

from sitewalk.content.text.element import Element

MAY_BE_A_FORMULA = frozenset({"script", "math", "mjx-container", "span"})
# Each of these shows a formula as glyphs or a picture, and holds its MathML too.
_WRAPPERS = frozenset({"katex", "katex-display", "mwe-math-element"})
_FORMS = {
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "mover": "{}^{}",
    "munder": "{}_{}",
    "munderover": "{}_{}^{}",
}
_SEPARATORS = {"mtable": r" \\ ", "mtr": " & "}
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_DEEPEST = 50


def formula(node: LexborNode, tag: str, attrs: Mapping[str, str | None]) -> Element | None:
    """A `math` element that holds TeX, if `node` is a formula."""
    if tag == "script":
        tex = node.text() if (attrs.get("type") or "").startswith("math/tex") else ""
    elif tag in ("math", "mjx-container") or (tag == "span" and _is_wrapper(attrs.get("class"))):
        math = node if tag == "math" else node.css_first("math")
        tex = _source(math) or _tex(math, 0) if math else ""
    else:
        return None
    return Element("math", children=[" ".join(tex.split())]) if tex.strip() else None


def _is_wrapper(classes: str | None) -> bool:
    return classes is not None and not _WRAPPERS.isdisjoint(classes.split())


def _source(math: LexborNode) -> str:
    annotation = math.css_first('annotation[encoding="application/x-tex"]')
    return annotation.text() if annotation else math.attrs.sget("alttext")


def _tex(node: LexborNode, depth: int) -> str:
    tag = node.tag or ""
    if tag.startswith("annotation") or tag == "mphantom":
        return ""
    parts = [_tex(child, depth + 1) for child in node.iter()] if depth < _DEEPEST else []
    if not parts:
        return node.text().strip().translate(_INVISIBLE_OPERATORS)
    if tag in _FORMS and len(parts) == _FORMS[tag].count("{}"):
        base, *scripts = parts
        base = base if base.isalnum() or base.endswith(")") else _group(base)
        return _FORMS[tag].format(base, *map(_group, scripts))
    if tag == "mfrac" and len(parts) == 2:
        return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
    if tag == "mroot" and len(parts) == 2:
        return rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
    inner = _SEPARATORS.get(tag, "," if tag == "mfenced" else "").join(parts)
    around = {"msqrt": r"\sqrt{%s}", "mfenced": "(%s)", "mtable": r"\begin{matrix}%s\end{matrix}"}
    return around.get(tag, "%s") % inner


def _group(tex: str) -> str:
    return tex if len(tex) == 1 else f"{{{tex}}}"
