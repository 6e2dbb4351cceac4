"""A page's main content as Markdown."""

from sitewalk.outputs.content.texts import BATCH, texts_of

__all__ = ["BATCH", "texts_of"]
