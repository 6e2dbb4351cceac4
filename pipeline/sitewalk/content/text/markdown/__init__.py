"""Elements to Markdown that GitHub's parser reads as the page was meant."""

from sitewalk.content.text.markdown.blocks import as_document, to_document
from sitewalk.content.text.markdown.inline import as_markdown

__all__ = ["as_document", "as_markdown", "to_document"]
