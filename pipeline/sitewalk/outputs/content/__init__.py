"""A page's main content as Markdown."""

from sitewalk.outputs.content.texts import texts_of

__all__ = ["texts_of"]
