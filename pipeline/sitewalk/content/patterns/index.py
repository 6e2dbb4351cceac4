"""Groups the URLs that a site links to, and finds for each the page that it may be a view of."""

from collections.abc import Iterable

from sitewalk.content.patterns.parts import Shape
from sitewalk.content.patterns.paths import Paths
from sitewalk.content.patterns.queries import Queries
from sitewalk.web.urls import place


class UrlIndex:
    """The habits of a set of URLs. It gives a shape to any URL, also to one met later."""

    def __init__(self, urls: Iterable[str]) -> None:
        ordered = sorted(urls, key=lambda url: (len(url), url))
        self._paths = Paths(url for url in ordered if "?" not in url)
        self._queries = Queries((url for url in ordered if "?" in url), self._paths)
        self._shapes: dict[str, Shape] = {}

    def shape(self, url: str) -> Shape:
        if (shape := self._shapes.get(url)) is None:
            if "?" not in url:
                self._paths.add(url)
            shape = self._queries.shape(url) if "?" in url else self._paths.shape(place(url))
            self._shapes[url] = shape
        return shape
