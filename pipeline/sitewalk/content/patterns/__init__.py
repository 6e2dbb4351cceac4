"""URL patterns, and which URLs are views of another page, from the URLs alone."""

from sitewalk.content.patterns.index import UrlIndex
from sitewalk.content.patterns.shape import Shape

__all__ = ["Shape", "UrlIndex"]
