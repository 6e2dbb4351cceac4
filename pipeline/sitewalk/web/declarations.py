"""What a page declares that it is, through schema.org and Open Graph."""

import re

from sitewalk.web.elements import Elements

_MOST_CHARS = 300
# Read by a pattern, since so much JSON-LD on the web is not valid JSON.
_TYPES = re.compile(r'"@type"\s*:\s*(\[[^\]]{0,300}\]|"[^"]{0,100}")')
_NAME = re.compile(r"([A-Za-z]+)[\"/]?\s*(?:[,\]]|$)")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# Types that any site may have: its furniture, and the values of other types' properties.
_GENERAL = re.compile(
    r"Web\w*|\w*(?:Page|Action|Object|List|Specification|Rating|Value|Element|Point|Counter)"
    r"|Organization|LocalBusiness|Person|Thing|CreativeWork|Article|Blog(?:Posting)?|ListItem"
    r"|PostalAddress|Geo\w+|Place|City|State|Country|Question|Answer|Review|Comment|Brand|Service"
    r"|Event|Language|Audience|WP\w+|Profile|Breadcrumb|Text|Group",
    re.I,
)


def declared_kinds(elements: Elements) -> str:
    """In plain words, as "dentist, medical clinic"."""
    written = [
        types
        for script in elements.named("script")
        if script.attrs.sget("type").lower() == "application/ld+json"
        for types in _TYPES.findall(script.text())
    ]
    written += [node.attrs.sget("itemtype") for node in elements.tree.css("[itemtype]")]
    metas = (meta.attrs for meta in elements.named("meta"))
    written += [meta.sget("content") for meta in metas if meta.get("property") == "og:type"]
    names = (
        name for types in dict.fromkeys(written) for name in _NAME.findall(types[:_MOST_CHARS])
    )
    kinds = (" ".join(_WORD.findall(n)).lower() for n in names if not _GENERAL.fullmatch(n))
    return ", ".join(dict.fromkeys(kinds))[:_MOST_CHARS]
