"""URL patterns, and which URLs are views of another page, from the URLs alone."""

from sitewalk.content.patterns.index import Shape, UrlIndex

__all__ = ["Shape", "UrlIndex"]
