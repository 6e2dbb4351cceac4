"""URL patterns, and which URLs are views of another, from the URLs alone and with no vocabulary."""

from sitewalk.content.patterns.index import UrlIndex
from sitewalk.content.patterns.parts import Shape

__all__ = ["Shape", "UrlIndex"]
