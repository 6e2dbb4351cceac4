"""What a page declares that it is, through schema.org and Open Graph."""

import re

from sitewalk.web.elements import Elements
from sitewalk.web.linked_data import things_in, types_of

_MOST_CHARS = 300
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
    things = things_in(elements.named("script"), nested=True)
    written = [name for thing in things for name in types_of(thing)]
    written += [node.attrs.sget("itemtype") for node in elements.tree.css("[itemtype]")]
    metas = (meta.attrs for meta in elements.named("meta"))
    written += [meta.sget("content") for meta in metas if meta.get("property") == "og:type"]
    names = (
        name for types in dict.fromkeys(written) for name in _NAME.findall(types[:_MOST_CHARS])
    )
    kinds = (" ".join(_WORD.findall(n)).lower() for n in names if not _GENERAL.fullmatch(n))
    return ", ".join(dict.fromkeys(kinds))[:_MOST_CHARS]
