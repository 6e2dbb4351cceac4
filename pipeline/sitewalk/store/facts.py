"""What the graph shows of a URL beside its title, the same on both back ends."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from sitewalk.content.template import Template
from sitewalk.content.text.document import count_words
from sitewalk.store.codec import DamageError, unpack_answer, unpack_body
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page

if TYPE_CHECKING:
    from sitewalk.content.text.metadata import Metadata

Facts = dict[str, str | int | None]

DECLARED = ("language", "description", "published", "modified")
FACTS = ("status", *DECLARED, "words", "fetched")


def answered(answer: bytes | None) -> Facts:
    status, fetched = (fetch.status, fetch.fetched) if (fetch := _fetch(answer)) else (0, "")
    return {"status": status or None, "fetched": fetched or None}


def declared(answer: bytes | None, body: bytes | None) -> Facts:
    """As the exports have them. This parses the HTML, so it is done once for each version."""
    with suppress(DamageError):
        if body and (fetch := _fetch(answer)):
            metadata = metadata_in(unpack_body(body), fetch.content_type)
            return {name: getattr(metadata, name) for name in DECLARED}
    return dict.fromkeys(DECLARED)


def metadata_in(body: bytes, content_type: str) -> "Metadata":
    from sitewalk.content.text.metadata import Declarations
    from sitewalk.content.text.reading import parse
    from sitewalk.web.encoding import decode_html

    return Declarations(parse(decode_html(body, content_type))).metadata()


def own_words(page: Page, template: Template) -> Facts:
    text = template.own_text(page)
    if text and text.isascii():  # Its words have one space or line break between them.
        return {"words": text.count(" ") + text.count("\n") + 1}
    return {"words": count_words(text)}


def body_targets(page: Page, template: Template, aliases: Mapping[str, str]) -> set[str]:
    """Where the links lead that stand outside the template."""
    return {aliases.get(anchor.url, anchor.url) for anchor in template.own_anchors(page)}


def redirect_target(decision: Decision, answer: bytes | None) -> str | None:
    """The next step of a redirect, or the page that a second address shows."""
    fetch = _fetch(answer)
    return decision.same_as and ((fetch and fetch.target) or decision.same_as)


def _fetch(answer: bytes | None) -> Fetch | None:
    with suppress(DamageError):  # Reading the page names the damage.
        return unpack_answer(answer) if answer else None
    return None
