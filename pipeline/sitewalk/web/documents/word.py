"""A Word file's text as HTML."""

import io
import re

import mammoth

_STYLES = "p[style-name='Title'] => h1:fresh"


def as_html(body: bytes) -> tuple[str, str]:
    """With what it lacks. If there is no HTML, that is the reason."""
    html = mammoth.convert_to_html(
        io.BytesIO(body),
        style_map=_STYLES,
        include_embedded_style_map=False,  # It could name any element.
        convert_image=lambda _: [],
    ).value
    if not re.sub("<[^<>]*>", "", html).strip():
        return "", "it is a Word file with no text"
    return f"<main>{html}</main>", ""
