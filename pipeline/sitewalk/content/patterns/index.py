"""Groups the URLs that a site links to, and finds for each the page that it may be a view of."""

from sitewalk.content.patterns.known import KnownUrls
from sitewalk.content.patterns.paths import Paths
from sitewalk.content.patterns.queries import Queries
from sitewalk.content.patterns.shape import Shape


class UrlIndex:
    """What it says of a URL may change as more are added, but depends on nothing else."""

    def __init__(self) -> None:
        self._known = KnownUrls()
        self._paths = Paths(self._known)
        self._queries = Queries(self._known)

    def __len__(self) -> int:
        return len(self._known.parts)

    def add(self, url: str) -> None:
        if url not in self._known.parts:
            parts = self._known.add(url)
            if parts.query:
                self._queries.add(parts)
            else:
                self._paths.add(url, parts)

    def find_habits(self) -> None:
        self._paths.find_habits()

    def shape(self, url: str) -> Shape:
        self.add(url)
        parts = self._known.parts[url]
        return self._queries.shape(parts) if parts.query else self._paths.shape(url, parts)
